// What can be said of a pattern that comes back: its heat, its volatility, its apgcode and the rules that it works in.
import { popcount } from '../../core/bits.ts'
import { type Cells, type Extent, measure, NO_CELLS } from '../../core/cells.ts'
import { differing, either } from '../../core/compare.ts'
import type { World } from '../../core/rule.ts'
import { type LifeLikeRule, neighbourCounts, spellTable } from '../../core/rules/life-like.ts'
import { NEIGHBOURS, SELF } from '../../core/rules/neighbourhood.ts'
import { hasObjects } from '../census/census-rule.ts'
import { nameOf } from '../census/names.ts'
import type { ObjectKind } from '../census/report.ts'
import { apgcodeOf } from '../census/wechsler.ts'
import { AROUND, symmetriesOf, turnedNeighbourhood } from '../tiles/shape.ts'
import { loadTiles, originOf, type Tiles } from '../tiles/tiles.ts'
import type { Identity } from './identity.ts'
import { motionOf, type Recurrence } from './motion.ts'
import type { Walk } from './walk.ts'

/** Beyond these cells over all its phases, or this side, a pattern gets no apgcode and no range of rules. */
const [MAX_CELLS, MAX_SIDE] = [2 ** 18, 1024n]

/** `walk` stands at the start of a period, and is taken to its end. */
export async function cycleFacts(world: World, walk: Walk, recurrence: Recurrence): Promise<Identity> {
  const { period, dx, dy } = recurrence
  const kind: ObjectKind = dx !== 0 || dy !== 0 ? 'spaceship' : period > 1 ? 'oscillator' : 'still life'
  const phases = [await walk.read()]
  const { population, bounds } = measure(phases[0])
  const isSmall =
    Number(population) * period <= MAX_CELLS && bounds!.width <= MAX_SIDE && bounds!.height <= MAX_SIDE
  const count = (cells: Cells): number => Number(measure(cells).population)
  let [now, rotor, changes] = [phases[0], NO_CELLS, 0]
  for (let phase = 1; phase <= period; phase++) {
    await walk.step()
    const next = await walk.read()
    const changed = differing(now, next)
    ;[now, rotor, changes] = [next, either(changed, rotor), changes + count(changed)]
    if (isSmall && phase < period) phases.push(next)
  }
  return {
    kind,
    ...(isSmall && hasObjects(world.rule) && !world.strip && codes(world, world.rule, kind, phases)),
    ...motionOf(recurrence),
    heat: changes / period,
    ...(kind !== 'spaceship' && { volatility: count(rotor) / count(either(rotor, now)) }),
  }
}

function codes(world: World, rule: LifeLikeRule, kind: ObjectKind, phases: Cells[]): Partial<Identity> {
  // Cells that reach right across a finite board may rely on its edges, and a code is for the plane.
  const spans = ({ bounds }: Extent): boolean =>
    Number(bounds?.width) === world.grid?.width || Number(bounds?.height) === world.grid?.height
  if (phases.map(measure).some(spans)) return {}
  const boards = phases.map((cells) => loadTiles(world, cells, originOf(world, cells)))
  const { apgcode } = apgcodeOf(
    kind,
    boards.map((board) => board.points()),
    symmetriesOf(rule),
  )
  const isNotated = rule.name.startsWith('B')
  const census = rule.name.toLowerCase().replace('/', '')
  return {
    apgcode,
    name: nameOf(rule, apgcode) ?? undefined,
    ...(isNotated && { catagolue: `https://catagolue.hatsya.com/object/${apgcode}/${census}` }),
    ...(isNotated && ruleRange(rule, boards)),
  }
}

/** The least and the most that a rule can give, in the notation of `rule`, and still do the same to every cell. */
function ruleRange(rule: LifeLikeRule, boards: Tiles[]): Pick<Identity, 'minRule' | 'maxRule'> {
  const used = NEIGHBOURS[rule.neighbourhood]
  const isTotalistic = neighbourCounts(rule) !== null
  const symmetries = symmetriesOf(rule)
  const classes = Array.from({ length: 512 }, (_, cells) =>
    isTotalistic
      ? (cells & SELF) + popcount(cells & used)
      : Math.min(...symmetries.map((orientation) => turnedNeighbourhood(cells & (used | SELF), orientation))),
  )
  const met = new Set([classes[0]])
  for (const board of boards) {
    board.forEach((liveX, liveY) => {
      for (let i = 0; i < 18; i += 2) {
        const [x, y] = [liveX + AROUND[i], liveY + AROUND[i + 1]]
        let cells = 0
        for (let j = 0; j < 18; j += 2)
          cells = 2 * cells + Number(board.has(x + AROUND[j], y + AROUND[j + 1]))
        met.add(classes[cells])
      }
    })
  }
  const [minRule, maxRule] = [0, 1].map((unmet) =>
    spellTable(
      rule.table.map((lives, cells) => (met.has(classes[cells]) ? lives : unmet)),
      rule.neighbourhood,
    ),
  )
  return { minRule, maxRule }
}
