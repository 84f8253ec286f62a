import { NO_CELLS } from '../../core/cells.ts'
import { LIFE } from '../../core/rule.ts'
import { fillsSpace } from '../../core/rules/background.ts'
import { openScene } from '../files/opening.ts'
import type { App } from '../shell/app.ts'

const BLANK_BOARD_SPEED = 10

/** An empty plane under the current rule. That may have come with a file, so any rule but Life is pointed out. */
export async function openBlankBoard(app: App): Promise<void> {
  const { player, notices } = app
  const { rule, grid } = player.state.world
  await openScene(app, {
    generation: 0n,
    pattern: { rule, grid: fillsSpace(rule) ? grid : null, cells: NO_CELLS, generation: 0n },
    viewpoint: { x: 0n, y: 0n, fractionX: 0.5, fractionY: 0.5, zoom: 22 },
  })
  player.borrowSpeed(BLANK_BOARD_SPEED)
  if (rule.name === LIFE.name) return
  const { origin } = player.state.timeline
  notices.show(`This board runs ${rule.name}, not Life.`, {
    action: ['Use Life', () => app.attempt(() => player.changeWorld({ rule: LIFE.name }))],
    sticky: true,
    holds: () => player.state.timeline.origin === origin,
  })
}
