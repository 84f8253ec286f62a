import { PALETTE_NAMES } from '../../core/palettes.ts'
import { DEFAULT_PALETTE } from '../../core/style.ts'
import { twinAt } from '../../document/timeline.ts'
import { pickFiles } from '../files/arrivals.ts'
import type { Command } from '../kit/command.ts'
import { nudgedSpeed } from '../panel/speeds.ts'
import { startWatching } from '../watch/start.ts'
import { makeSoup, nudgeDensity, randomSeed, saveStill } from '../app/actions.ts'
import type { App } from '../app/app.ts'

const PAN_PIXELS = 80

function step({ session }: App, generations: bigint): Promise<void> {
  session.setRunning(false)
  return session.dispatch({ type: 'step', generations })
}

function nextPalette({ session }: App): void {
  const index = PALETTE_NAMES.indexOf(session.style.palette ?? DEFAULT_PALETTE)
  session.present({ palette: PALETTE_NAMES[(index + 1) % PALETTE_NAMES.length], colours: undefined })
}

async function findActivity(app: App): Promise<void> {
  const { session, follower, notices } = app
  const [holds, { generation }] = [app.whileUnchanged(), session]
  if (!(await session.jobs.run('Looking for activity', (job) => follower.flyToActivity(job.signal))))
    notices.show('Nothing is happening: every cell has settled.', {
      holds: () => holds() && session.generation >= generation,
    })
}

async function toggleTwin({ guides, session }: App): Promise<void> {
  if (guides.current === 'twin') return guides.close()
  const bar = await guides.open('twin')
  if (!twinAt(session.destination)) await bar.start()
}

function fit({ session, navigator, follower }: App): void {
  navigator.fit()
  if (!session.timeline.origin.soup) follower.follow('pattern')
}

export const COMMANDS = {
  play: {
    label: 'Play or pause',
    keys: [' ', 'Enter'],
    icon: 'play',
    run: ({ session }) => session.setRunning(!session.running),
  },
  step: { label: 'Step', repeats: true, keys: ['.'], icon: 'step', run: (app) => step(app, 1n) },
  back: { label: 'Step back', repeats: true, keys: [','], icon: 'back', run: (app) => step(app, -1n) },
  restart: { label: 'Restart', keys: ['R'], icon: 'restart', run: (app) => app.send({ type: 'restart' }) },
  soup: {
    label: 'New soup',
    repeats: true,
    keys: ['N'],
    icon: 'soup',
    run: (app) => makeSoup(app, { seed: randomSeed() }),
  },
  screenshot: {
    label: 'Screenshot',
    keys: ['S'],
    icon: 'camera',
    run: async (app) =>
      saveStill(
        app,
        await app.session.query(async () =>
          (await import('../../view/capture/stills.ts')).screenshot(app.viewer),
        ),
      ),
  },
  faster: {
    label: 'Faster',
    repeats: true,
    keys: ['+', '='],
    run: (app) => app.session.setSpeed(nudgedSpeed(app, 1)),
  },
  slower: {
    label: 'Slower',
    repeats: true,
    keys: ['-', '_'],
    run: (app) => app.session.setSpeed(nudgedSpeed(app, -1)),
  },
  denser: { label: 'Denser soup', repeats: true, keys: ['>'], run: (app) => nudgeDensity(app, 0.05) },
  thinner: { label: 'Thinner soup', repeats: true, keys: ['<'], run: (app) => nudgeDensity(app, -0.05) },
  zoomIn: {
    label: 'Zoom in',
    repeats: true,
    keys: [']'],
    icon: 'plus',
    run: (app) => app.navigator.zoom(2),
  },
  zoomOut: {
    label: 'Zoom out',
    repeats: true,
    keys: ['['],
    icon: 'minus',
    run: (app) => app.navigator.zoom(0.5),
  },
  fit: { label: 'Fit', keys: ['F'], icon: 'fit', run: fit },
  activity: { label: 'Fly to activity', keys: ['A'], icon: 'spark', run: findActivity },
  left: {
    label: 'Look left',
    repeats: true,
    keys: ['ArrowLeft'],
    run: (app) => app.navigator.pan(PAN_PIXELS, 0),
  },
  right: {
    label: 'Look right',
    repeats: true,
    keys: ['ArrowRight'],
    run: (app) => app.navigator.pan(-PAN_PIXELS, 0),
  },
  up: {
    label: 'Look up',
    repeats: true,
    keys: ['ArrowUp'],
    run: (app) => app.navigator.pan(0, PAN_PIXELS),
  },
  down: {
    label: 'Look down',
    repeats: true,
    keys: ['ArrowDown'],
    run: (app) => app.navigator.pan(0, -PAN_PIXELS),
  },
  palette: { label: 'Next palette', keys: ['C'], run: nextPalette },
  looks: { label: 'Looks', keys: ['V'], icon: 'drop', run: (app) => app.sheets.toggle('looks') },
  scenes: { label: 'Scenes', keys: ['E'], icon: 'scenes', run: (app) => app.sheets.toggle('scenes') },
  watch: {
    label: 'Watch',
    keys: ['W'],
    icon: 'eye',
    run(app) {
      app.tours.value ??= true
      return startWatching(app)
    },
  },
  rules: { label: 'Rules', keys: ['G'], icon: 'grid', run: (app) => app.sheets.toggle('rules') },
  nextRule: { label: 'Next rule', keys: ['J'], run: async (app) => (await app.sheets.get('rules')).next() },
  randomRule: {
    label: 'Random rule',
    keys: ['H'],
    run: async (app) => (await app.sheets.get('rules')).random(),
  },
  mutateRule: {
    label: 'Mutate the rule',
    keys: ['M'],
    run: async (app) => (await app.sheets.get('rules')).mutate(),
  },
  draw: { label: 'Draw', keys: ['D'], icon: 'pencil', run: (app) => app.drawing.toggle('editor') },
  notes: { label: 'Notes', icon: 'tag', run: (app) => app.guides.toggle('notes') },
  challenges: { label: 'Challenges', icon: 'flag', run: (app) => app.guides.toggle('challenges') },
  machines: { label: 'Computers', icon: 'chip', run: (app) => app.sheets.toggle('machines') },
  library: { label: 'Patterns', keys: ['P'], icon: 'patterns', run: (app) => app.sheets.toggle('library') },
  open: { label: 'Open a file', keys: ['O', 'Mod+O'], icon: 'open', run: pickFiles },
  share: {
    label: 'Save and share',
    keys: ['K', 'Mod+S'],
    icon: 'share',
    run: (app) => app.sheets.toggle('share'),
  },
  rewind: { label: 'Rewind', keys: ['T'], icon: 'clock', run: (app) => app.rewinding.toggle('timeline') },
  lab: { label: 'Soup lab', keys: ['L'], icon: 'lab', run: (app) => app.sheets.toggle('lab') },
  twin: { label: 'Twin soup', keys: ['X'], run: toggleTwin },
  benchmark: { label: 'Benchmark', keys: ['B'], run: (app) => app.sheets.toggle('benchmark') },
  undo: {
    label: 'Undo',
    repeats: true,
    keys: ['Mod+Z'],
    icon: 'undo',
    run: (app) => app.send({ type: 'undo' }),
  },
  redo: {
    label: 'Redo',
    repeats: true,
    keys: ['Mod+Y', 'Mod+Shift+Z'],
    icon: 'redo',
    run: (app) => app.send({ type: 'redo' }),
  },
  help: { label: 'Help', keys: ['?'], icon: 'help', run: (app) => app.sheets.toggle('help') },
} satisfies Record<string, Command<App>>

export type CommandName = keyof typeof COMMANDS
