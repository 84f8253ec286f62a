import { InputError, quote } from '../core/errors.ts'
import { describeEdges } from '../core/rule.ts'
import { parseSetting } from '../core/settings.ts'
import { App } from './app/app.ts'
import type { Simmer } from './simmer-types.ts'

/** The public face of the app. */
export function createSimmer(app: App, dispose: () => void): Simmer {
  const { session, files, viewer, tasks } = app
  const stills = (): Promise<typeof import('../view/capture/stills.ts')> =>
    import('../view/capture/stills.ts')

  return {
    soup: (options = {}) =>
      session.dispatch(
        files.withNamedRule(options).then((named) => ({ type: 'soup', options: named, keepsBoard: true })),
      ),
    open: (data, { lenient } = {}) =>
      session.dispatch(files.read(data, { lenient }).then((document) => ({ type: 'open', document }))),
    step: async (generations = 1) =>
      session.dispatch({ type: 'step', generations: parseSetting('generation', generations) }),
    seek: async (generation) =>
      session.dispatch({ type: 'seek', generation: parseSetting('generation', generation) }),
    play: () => session.setRunning(true),
    pause: () => session.setRunning(false),
    status: () =>
      session.query(async ({ engine }) => {
        const [{ generation, population }, { world, running }] = [await session.runner.count(), session]
        return {
          generation,
          population,
          rule: world.rule.name,
          ...describeEdges(world),
          engine: engine.kind,
          running,
        }
      }),
    async export(format) {
      if (format === 'png')
        return (await session.query(async () => (await stills()).boardPicture(viewer))).png
      if (!['rle', 'cells', 'mc'].includes(format))
        throw new InputError(
          `The format ${quote(String(format))} is unknown: it must be rle, cells, mc or png.`,
        )
      return files.write((await session.read()).pattern, format)
    },
    picture: async (size) =>
      (await session.query(async () => (await stills()).screenshot(viewer, { size }))).png,
    async census() {
      const report = await tasks.takeCensus((await session.read()).pattern)
      return (await import('../analysis/census/report.ts')).summarise(report)
    },
    async link() {
      if (!app.isPage) throw new InputError('A mounted board has no link, since its page would not open one.')
      return (await import('./share/link.ts')).addressOf(app, { paused: true })
    },
    dispose,
  }
}
