import { needsLookup } from '../core/rule.ts'
import { DEFAULT_SOUP, parseSetting, parseStyling, withOptions } from '../core/settings.ts'
import { Player, type PlayerOptions } from '../player/player.ts'
import { createSimmer, type MountOptions, type Simmer } from '../player/simmer.ts'
import { defaultEdges } from '../player/state.ts'
import { prefersStillness } from '../view/stillness.ts'
import { acceptDropsAndPastes } from './files/arrivals.ts'
import { bindKeys } from './input/keys.ts'
import { guardDoubleClicks } from './input/stray-presses.ts'
import { addStyles, el } from './kit/dom.ts'
import { createPanel } from './panel/panel.ts'
import { createSliders } from './panel/sliders.ts'
import { registerFeatures } from './register.ts'
import { randomSeed } from './shell/actions.ts'
import { App } from './shell/app.ts'
import { createJobList } from './shell/job-list.ts'
import { createReadout } from './shell/readout.ts'
import { followPalette } from './shell/theme.ts'
import { createToolbar } from './shell/toolbar.ts'
import { bindStirring } from './stir/stir.ts'
import { FIRST_SCREEN_STYLES } from './styles/first-screen.ts'
import { startWatching } from './watch/start.ts'

/** Puts Simmer in an element, which it fills. Resolves when the first frame is drawn. */
export async function mount(element: HTMLElement, options: MountOptions = {}): Promise<Simmer> {
  const {
    pattern,
    lenient,
    speed,
    paused = prefersStillness(),
    palette,
    controls = true,
    follow,
    watch = false,
    tour = false,
    engine: kind,
    ...soup
  } = options
  const engine = kind === undefined ? undefined : parseSetting('engine', kind)
  const choice = needsLookup(soup) ? (await import('../formats/rules/find.ts')).withNamedRule(soup) : soup
  const settings = withOptions({ ...DEFAULT_SOUP, seed: randomSeed(), edges: defaultEdges(engine) }, choice)
  const styling = parseStyling(options)
  const start = async ({ player }: App): Promise<void> => {
    const { table } = soup
    if (table !== undefined) player.files.shelve(settings.rule.name, () => table)
    if (palette !== undefined) player.restyle({ palette: parseSetting('palette', palette) })
    if (speed !== undefined) player.setSpeed(parseSetting('speed', speed))
    await (pattern === undefined ? player.soup() : player.open(player.files.read(pattern, { lenient })))
    player.restyle(styling)
    if (follow !== undefined) player.follow(parseSetting('follow', follow))
    player.setRunning(!paused)
  }
  const [app, simmer] = await launch(element, { isPage: false, controls }, start, { settings, engine })
  app.tours = tour
  if (watch) await startWatching(app)
  return simmer
}

/** Builds the app around the first board, which `start` must put in place. Simmer's own page listens to the whole window. */
export async function launch(
  element: HTMLElement,
  { isPage, controls }: { isPage: boolean; controls: boolean },
  start: (app: App) => Promise<void>,
  options?: PlayerOptions,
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
    const player = await Player.create(board, ending.signal, options)
    const app = new App(player, { root, board, isPage, lifetime: ending.signal })
    // Messages are there from the start, so that a first board that takes long can be cancelled.
    const messages = el('div', { className: 'messages' }, createJobList(player), app.notices.element)
    const bottom = root.appendChild(el('div', { className: 'bottom' }, messages))
    followPalette(app)
    await start(app)
    await player.drawn()
    if (controls) addControls(app, bottom)
    const { notice } = player.state.engine
    if (notice) app.notices.show(notice, { sticky: true })
    return [app, createSimmer(player, dispose)]
  } catch (error) {
    dispose()
    throw error
  }
}

function addControls(app: App, bottom: HTMLElement): void {
  const { sheets } = app
  const scope = app.isPage ? window : app.root
  registerFeatures(app)
  bottom.before(createReadout(app), createPanel(app))
  bottom.append(
    sheets.element,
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
}
