// Makes a switch of the still object at a cell, and finds by trial when it is safe to change.
import { fromPoints } from '../core/cells-builder.ts'
import { type Cells, forEachCell, translate } from '../core/cells.ts'
import { differing } from '../core/compare.ts'
import type { Progress } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import type { Switch } from '../core/notes.ts'
import type { Pattern } from '../core/pattern.ts'
import { expand, type Place, type Rect, rect } from '../core/rect.ts'
import { crop } from '../core/reshape.ts'
import { revised } from '../document/document.ts'
import { patternTimeline } from '../document/timeline.ts'
import { withReplay } from '../engines/replay.ts'
import { MAX_SWITCH_CELLS } from '../formats/limits.ts'

/** How far around the cell a pattern must be given, and how far around it the cells are watched. */
export const SWITCH_SURROUNDINGS = 400n
const WATCHED = 12n
/** Time for a stream to arrive, and for the gliders that a switch lets by to leave the watched cells. */
const [ARRIVAL, DEPARTURE] = [300n, 100]
const MAX_PERIOD = 120
/** An eater is whole for at least this share of the time. */
const STILL_SHARE = 0.6

type Points = readonly (readonly [number, number])[]

/** The cells that touch each other, starting from the one that is nearest to the middle of a window. */
function objectIn(cells: Cells, window: Rect): Points {
  const rest = new Set<readonly [number, number]>()
  forEachCell(cells, window, (x, y) => rest.add([x, y]))
  const distance = (point: readonly number[]): number =>
    Math.hypot(...point.map((at) => at - Number(WATCHED)))
  const found = [...rest].sort((a, b) => distance(a) - distance(b)).slice(0, 1)
  rest.delete(found[0])
  for (const [x, y] of found)
    for (const other of rest)
      if (Math.abs(other[0] - x) <= 1 && Math.abs(other[1] - y) <= 1 && rest.delete(other)) found.push(other)
  return found.sort((a, b) => a[1] - b[1] || a[0] - b[0])
}

export function findSwitch(
  pattern: Pattern,
  cell: Place,
  progress?: Progress,
): Promise<Omit<Switch, 'name'>> {
  const window = expand(rect(cell.x, cell.y, 1, 1), WATCHED)
  const isSame = (a: Cells, b: Cells): boolean => differing(a, b).root === 0
  return withReplay({ ...patternTimeline(pattern), generation: pattern.generation }, async (replay) => {
    const watchedAt = async (generation: bigint): Promise<Cells> => {
      await replay.runTo(generation, progress)
      return crop((await replay.engine.read(window)).cells, window)
    }
    const start = pattern.generation + ARRIVAL
    await replay.runTo(start, progress)
    const steady = patternTimeline({ ...pattern, ...(await replay.engine.read()) })
    const frames: Cells[] = []
    while (frames.length < 2 * MAX_PERIOD) frames.push(await watchedAt(start + BigInt(frames.length)))

    const objects = frames.map((frame) => objectIn(frame, window))
    const keys = objects.map(String)
    const still = keys.findIndex(
      (key) => keys.filter((other) => other === key).length >= STILL_SHARE * keys.length,
    )
    if (still < 0 || objects[still].length === 0 || objects[still].length > MAX_SWITCH_CELLS)
      throw new InputError('There is no still object here. A switch is made of one, such as an eater.')
    const cells = translate(fromPoints(objects[still]), window.x, window.y)
    const period = frames.findIndex(
      (_, gap) => gap > 0 && frames.slice(gap).every((frame, i) => isSame(frame, frames[i])),
    )

    // It is safe at a phase if removing it, and later putting it back, leaves no trace.
    for (let phase = 0; period <= MAX_PERIOD && phase < period; phase++) {
      if (keys[phase] !== keys[still]) continue
      const [removedAt, wait] = [start + BigInt(phase), BigInt(period * Math.ceil(DEPARTURE / period))]
      const edits = revised([
        { generation: removedAt, edit: { kind: 'erase', cells } },
        { generation: removedAt + wait, edit: { kind: 'paint', cells } },
      ])
      await replay.load({ ...steady, edits })
      if (isSame(await watchedAt(removedAt + 2n * wait), frames[phase]))
        return {
          cells: objects[still].map(([x, y]) => ({ x: window.x + BigInt(x), y: window.y + BigInt(y) })),
          // An object that something runs into is in the way of a signal.
          isOnWhenPlaced: period === 1,
          period,
          phase: Number(removedAt % BigInt(period)),
        }
    }
    throw new InputError(
      'This object cannot be a switch: no moment was found at which it can safely go and come back.',
    )
  })
}
