import { summarise } from '../analysis/census/report.ts'
import { InputError, quote } from '../core/errors.ts'
import { describeEdges } from '../core/rule.ts'
import { parseSetting } from '../core/settings.ts'
import type { MountOptions, Simmer, Status } from './api.ts'
import type { Player } from './player.ts'
import type { PlayerState } from './state.ts'

export type { MountOptions, Simmer }

/** `status` waits this long for earlier calls, and then tells how far they have got. */
const STATUS_PATIENCE_MS = 3000

/** The public face of a player. */
export function createSimmer(player: Player, dispose: () => void): Simmer {
  return {
    soup: (options) => player.soup(options),
    open: (data, { lenient } = {}) => player.open(player.files.read(data, { lenient })),
    step: async (generations = 1) => player.step(parseSetting('generation', generations)),
    seek: async (generation) => player.seek(parseSetting('generation', generation)),
    play: () => player.setRunning(true),
    pause: () => player.setRunning(false),
    status: () =>
      new Promise((resolve, reject) => {
        const timer = setInterval(() => {
          if (player.state.jobs.length === 0) return
          clearInterval(timer)
          resolve(statusOf(player.state))
        }, STATUS_PATIENCE_MS)
        void player
          .count()
          .then((state) => resolve(statusOf(state)), reject)
          .finally(() => clearInterval(timer))
      }),
    async export(format) {
      if (format === 'png') return (await player.boardPicture()).png
      if (!['rle', 'cells', 'mc'].includes(format)) {
        throw new InputError(
          `The format ${quote(String(format))} is unknown: it must be rle, cells, mc or png.`,
        )
      }
      return player.files.write((await player.read()).pattern, format)
    },
    picture: async (size) => (await player.screenshot({ size })).png,
    census: async () => summarise((await player.census()).report),
    dispose,
  }
}

function statusOf({ counted, world, engine, running }: PlayerState): Status {
  return {
    generation: counted.generation,
    population: counted.population,
    rule: world.rule.name,
    ...describeEdges(world),
    engine: engine.name,
    running,
  }
}
