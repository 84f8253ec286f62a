import { needsLookup } from '../core/rule.ts'
import { DEFAULT_SOUP, type SoupSettings, withOptions } from '../core/settings.ts'
import { DEFAULT_PALETTE } from '../core/style.ts'
import { soupDocument } from '../document/document.ts'
import { defaultEdges } from '../engines/catalogue.ts'
import { FIELDS, MODES, readFields, withFields } from '../formats/saved/fields.ts'
import { watch } from '../session/watch.ts'
import { Store } from '../storage/store.ts'
import { allowedStorage } from '../storage/web-storage.ts'
import { prefersReducedMotion } from '../view/reduced-motion.ts'
import { MAX_ZOOM } from '../view/camera.ts'
import { Viewer } from '../view/viewer.ts'
import { registerFeatures } from './features.ts'
import { acceptDropsAndPastes } from './files/arrivals.ts'
import { bindKeys } from './shell/keys.ts'
import { guardDoubleClicks } from './app/stray-presses.ts'
import { addStyles, el } from './kit/dom.ts'
import { applyModes } from './page/open-address.ts'
import { createPanel } from './panel/panel.ts'
import { createSliders } from './panel/sliders.ts'
import { randomSeed } from './app/actions.ts'
import { App } from './app/app.ts'
import { offerWhenLow } from './shell/burning-low.ts'
import { createJobList } from './shell/job-list.ts'
import { Notices } from './app/notices.ts'
import { createReadout } from './shell/readout.ts'
import { followPalette } from './shell/theme.ts'
import { createToolbar } from './shell/toolbar.ts'
import type { MountOptions, Simmer } from './simmer-types.ts'
import { createSimmer } from './simmer.ts'
import { bindStirring } from './stir/stir.ts'
import { FIRST_SCREEN_STYLES } from './styles/first-screen.ts'

/** Puts Simmer in an element, which it fills. Resolves when the first frame is drawn. */
export async function mount(element: HTMLElement, options: MountOptions = {}): Promise<Simmer> {
  const { pattern, lenient, table } = options
  const {
    paused = prefersReducedMotion(),
    controls = true,
    engine,
    ...modes
  } = readFields(MODES, { ...options })
  const [choice, { speed, ...fields }] = [
    needsLookup(options) ? (await import('../formats/rules/find.ts')).withNamedRule(options) : options,
    readFields(FIELDS, { ...options }),
  ]
  const settings = withOptions({ ...DEFAULT_SOUP, seed: randomSeed(), edges: defaultEdges(engine) }, choice)
  const start = async (app: App): Promise<void> => {
    const { session, files } = app
    if (table !== undefined) files.addTable(settings.rule.name, () => table)
    const opened = pattern === undefined ? soupDocument(settings) : await files.read(pattern, { lenient })
    await session.dispatch({
      type: 'open',
      document: withFields({ ...opened, palette: opened.palette ?? DEFAULT_PALETTE }, fields),
      engine,
    })
    if (speed) session.setSpeed(speed)
    session.setRunning(!paused)
  }
  const [app, simmer] = await launch(element, { isPage: false, controls, keeps: true, settings }, start)
  if (!controls) {
    // A board alone is a picture in its page, which the wheel and an upright swipe go on scrolling.
    app.gestures.yieldsScrolling = true
    app.board.style.touchAction = 'pan-y'
  }
  await applyModes(app, modes)
  return simmer
}

interface LaunchOptions {
  /** Simmer's own page listens to the whole window. */
  readonly isPage: boolean
  readonly controls: boolean
  /** Whether anything may be kept in the browser. */
  readonly keeps: boolean
  readonly settings?: SoupSettings
}

/** Builds the app around the first board, which `start` must put in place. */
export async function launch(
  element: HTMLElement,
  { isPage, controls, keeps, settings }: LaunchOptions,
  start: (app: App) => Promise<void>,
): Promise<[App, Simmer]> {
  const board = el('div', {
    className: 'board',
    tabIndex: 0,
    role: 'application',
    ariaLabel: 'Life board. Press ? for the keys.',
  })
  const root = element.appendChild(el('div', { className: 'simmer' }, board))
  addStyles(root, 'app', FIRST_SCREEN_STYLES)
  // An element with no height of its own would hide the board.
  if (root.clientHeight === 0) root.style.height = '480px'
  const ending = new AbortController()
  const dispose = (): void => {
    ending.abort(new DOMException('This Simmer was disposed.', 'AbortError'))
    root.remove()
  }
  try {
    const lifetime = ending.signal
    const [notices, storage] = [new Notices(lifetime), keeps ? allowedStorage('localStorage') : undefined]
    const viewer = await Viewer.open(board, {
      lifetime,
      settings,
      storage,
      onError: (error) => notices.error(error),
    })
    const app = new App(viewer, {
      root,
      board,
      isPage,
      notices,
      storage,
      store: keeps ? new Store(lifetime) : undefined,
    })
    // Messages are there from the start, so that a first board that takes long can be cancelled.
    const messages = el('div', { className: 'messages' }, createJobList(app.session.jobs), notices.element)
    const bottom = root.appendChild(el('div', { className: 'bottom' }, messages))
    followPalette(app)
    await start(app)
    await viewer.drawn()
    if (controls) addControls(app, bottom)
    showNotesOnDemand(app, controls)
    return [app, createSimmer(app, dispose)]
  } catch (error) {
    dispose()
    throw error
  }
}

/** The code for notes loads with the first board that has any. */
function showNotesOnDemand(app: App, controls: boolean): void {
  let isLoaded = false
  const load = async (): Promise<void> => {
    if (!app.session.timeline.notes || isLoaded) return
    const { showNotes } = await import('./notes/show-notes.ts')
    if (!isLoaded && !app.lifetime.aborted) showNotes(app, controls)
    isLoaded = true
  }
  watch(
    () => app.session.timeline.notes,
    () => app.attempt(load),
  )
  app.attempt(load)
}

function addControls(app: App, bottom: HTMLElement): void {
  const scope = app.isPage ? window : app.root
  registerFeatures(app)
  bottom.before(createReadout(app), createPanel(app))
  bottom.append(
    app.sheets.element,
    app.guides.element,
    app.drawing.element,
    app.rewinding.element,
    createSliders(app),
    createToolbar(app),
  )
  bindKeys(app, scope)
  acceptDropsAndPastes(app, scope)
  guardDoubleClicks(app)
  bindStirring(app)
  if (app.isPage) offerWhenLow(app)
  watch(
    () => app.camera.zoom === MAX_ZOOM && !app.guides.current && !app.drawing.current,
    (isClosest) => isClosest && app.attempt(async () => (await import('./shell/offers.ts')).offerDive(app)),
  )
}
