// How soon aiming answers, on the board of the AND challenge with its two guns.
import { advise } from '../../src/analysis/aim/advice.ts'
import { Aimer } from '../../src/analysis/aim/aim.ts'
import { centreOn } from '../../src/core/reshape.ts'
import { boardFor, CHALLENGES } from '../../src/library/challenges.ts'
import { patternFor } from '../../src/library/entry.ts'
import { entryNamed } from '../../src/library/patterns.ts'
import { digits, median, printTable } from './rig.ts'

export async function benchAim() {
  const [{ cells: board }, aimer] = [boardFor(CHALLENGES[5]), new Aimer()]
  const parts = [
    ['Eater 1', patternFor(entryNamed('Eater 1')), 55n, 40n],
    ['Snark', patternFor(entryNamed('Snark')), 100n, 44n],
    ['A third gun', CHALLENGES[5].parts[0], 116n, 3n],
  ]
  const rows = parts.map(([name, { cells }, x, y]) => {
    const times = Array.from({ length: 15 }, (_, i) => {
      const [request, startMs] = [
        { grid: null, board, part: centreOn(cells, x + BigInt(i), y), reach: 10 },
        performance.now(),
      ]
      let advice = advise(aimer, request, 0)
      const outcomeMs = performance.now() - startMs
      while (!advice.isComplete && advice.placements.length < 2) advice = advise(aimer, request, 20)
      return [outcomeMs, performance.now() - startMs]
    })
    return [name, ...[0, 1].map((i) => digits(median(times.map((pair) => pair[i]))))]
  })
  printTable(['Part', 'Its outcome, ms', 'A clean placement, ms'], rows)
}
