import { DEFAULT_SOUP, parseSetting, withOptions } from '../core/settings.ts'
import { hasB0 } from '../core/rule.ts'
import type { MountOptions, Simmer } from '../player/api.ts'
import { createBackend } from '../player/backend.ts'
import { readScene } from '../player/files.ts'
import { Player } from '../player/player.ts'
import { Session } from '../player/session.ts'
import { createSimmer } from '../player/simmer.ts'
import { prefersStillness, randomSeed } from './shell/actions.ts'
import { App } from './shell/app.ts'
import { addStyles, el } from './kit/dom.ts'
import { createJobList } from './shell/job-list.ts'
import { bindKeys } from './input/keys.ts'
import { acceptDropsAndPastes } from './files/opening.ts'
import { createPanel } from './panel/panel.ts'
import { createReadout } from './shell/readout.ts'
import base from './styles/base.css?inline'
import panel from './styles/panel.css?inline'
import sheets from './styles/sheets.css?inline'
import { followPalette } from './shell/theme.ts'
import { createToolbar } from './shell/toolbar.ts'

/** Naming an object takes a census, so outside the lab a tap does that only on boards of up to this many cells. */
const MAX_TAPPED_CELLS = 2 ** 24

/** Puts Simmer in an element, which it fills. Resolves when the first frame is drawn. */
export async function mount(element: HTMLElement, options: MountOptions = {}): Promise<Simmer> {
  const { pattern, speed, paused = prefersStillness(), engine, palette, controls = true, ...soup } = options
  const [, simmer] = await launch(element, controls ? 'embedded' : 'bare', async ({ player }) => {
    const { session, playback } = player
    if (engine !== undefined) session.preference = parseSetting('engine', engine)
    if (palette !== undefined) session.stage.setPalette(parseSetting('palette', palette))
    if (speed !== undefined) playback.setSpeed(parseSetting('speed', speed))
    player.settings = player.lastSoup = withOptions(
      { ...DEFAULT_SOUP, seed: randomSeed(), edges: engine === 'hashlife' ? 'unbounded' : 'torus' },
      soup,
    )
    await (pattern === undefined ? player.soup() : player.open(readScene(player, pattern)))
    playback.setRunning(!paused)
  })
  return simmer
}

/** Builds the app around the first board, which `start` must put in place. The `page` listens to the whole window. */
export async function launch(
  element: HTMLElement,
  mode: 'page' | 'embedded' | 'bare',
  start: (app: App) => Promise<void>,
): Promise<[App, Simmer]> {
  const board = el('div', {
    className: 'board',
    tabIndex: 0,
    role: 'application',
    ariaLabel: 'Life board. Press ? for the keys.',
  })
  const root = element.appendChild(el('div', { className: 'simmer' }, board))
  addStyles(root, 'app', base + panel + sheets)
  // An element with no height of its own would hide the board.
  if (root.clientHeight === 0) root.style.height = '480px'
  const session = new Session(board, await createBackend())
  const app = new App(new Player(session), root, board)
  const dispose = (): void => {
    if (session.disposed) return
    app.player.playback.setRunning(false)
    app.lifetime.abort()
    session.dispose()
    root.remove()
  }
  // Messages are there from the start, so that a first board that takes long can be cancelled.
  const messages = el('div', { className: 'messages' }, createJobList(session.jobs), app.notices.element)
  const bottom = root.appendChild(el('div', { className: 'bottom' }, messages))
  try {
    followPalette(app)
    await start(app)
    await session.stage.flush()
  } catch (error) {
    dispose()
    throw error
  }

  if (mode !== 'bare') addControls(app, bottom, mode === 'page')
  if (session.backend.notice) app.notices.show(session.backend.notice, { sticky: true })
  return [app, createSimmer(app.player, dispose)]
}

function addControls(app: App, bottom: HTMLElement, isPage: boolean): void {
  const { player, sheets } = app
  const scope = isPage ? window : app.root
  bottom.before(createReadout(app, isPage), createPanel(app))
  bottom.append(sheets.element, app.drawing.element, app.rewinding.element, createToolbar(app))
  bindKeys(app, scope)
  acceptDropsAndPastes(app, scope)
  app.gestures.tapped.listen((point) => {
    const { rule } = player.settings
    const isQuick = !player.playback.running && player.session.run.boardCells <= MAX_TAPPED_CELLS
    if (rule.states === 2 && !hasB0(rule) && (isQuick || sheets.current === 'lab'))
      app.attempt(async () => (await sheets.get('lab')).identify(point))
  })
}
