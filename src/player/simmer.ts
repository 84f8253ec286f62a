import { summarise } from '../analysis/census/report.ts'
import type { Stats } from '../core/engine.ts'
import { InputError, quote } from '../core/errors.ts'
import { parseSetting } from '../core/settings.ts'
import type { Simmer, Status } from './api.ts'
import { boardPicture } from './capture/stills.ts'
import { readScene, takeCensus, writePattern } from './files.ts'
import type { Player } from './player.ts'

/** `status` waits this long for earlier calls, and then tells how far they have got. */
const STATUS_PATIENCE_MS = 3000

/** The public face of a player. */
export function createSimmer(player: Player, dispose: () => void): Simmer {
  const { session, playback, monitor } = player

  const describe = ({ generation, population }: Stats): Status => {
    const { engine, timeline } = session.run
    const { rule, grid } = timeline.origin.world
    const shape = {
      edges: grid?.edges ?? 'unbounded',
      width: grid?.width ?? null,
      height: grid?.height ?? null,
    } as const
    return {
      generation,
      population,
      rule: rule.name,
      ...shape,
      engine: engine.kind,
      running: playback.running,
    }
  }

  return {
    soup: (options) => player.soup(options),
    open: (data) => player.open(readScene(player, data)),
    step: async (generations = 1) => player.step(parseSetting('generation', generations)),
    seek: async (generation) => player.seek(parseSetting('generation', generation)),
    play: () => playback.setRunning(true),
    pause: () => playback.setRunning(false),
    status: () =>
      new Promise((resolve, reject) => {
        const timer = setInterval(() => {
          if (session.jobs.active.size === 0) return
          clearInterval(timer)
          resolve(describe(monitor.latest))
        }, STATUS_PATIENCE_MS)
        const counted = session.exclusive(async () => describe(await monitor.count()))
        void counted.then(resolve, reject).finally(() => clearInterval(timer))
      }),
    async export(format) {
      if (format === 'png') return (await boardPicture(player)).png
      if (!['rle', 'cells', 'mc'].includes(format)) {
        throw new InputError(
          `The format ${quote(String(format))} is unknown: it must be rle, cells, mc or png.`,
        )
      }
      return writePattern(player, await player.read(), format)
    },
    census: async () => summarise(await takeCensus(player, await player.read())),
    dispose,
  }
}
