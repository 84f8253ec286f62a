import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { STRIDE } from '../../engines/cpu/field.ts'
import { identify, type Placed } from '../census/identify.ts'
import { findObjects } from '../census/objects.ts'
import { type Course, courseOf, lastMeeting, standing } from '../settling/flight.ts'
import { filterPoints, takeCluster } from '../tiles/cluster.ts'
import { boundsOf, moved, shapeKey } from '../tiles/shape.ts'
import { type Points, Tiles } from '../tiles/tiles.ts'

const MAX_PERIOD = 30
const MAX_KNOWN_SHAPES = 2 ** 13

/** Whether the cells that an object covers in `STRIDE` generations are all that it will ever cover. */
const staysPut = ({ form }: Placed): boolean => form.kind !== 'spaceship' && form.period <= STRIDE

/** Ships that fly side by side, as gliders may, show in `STRIDE` generations whether they keep clear of each other. */
const keepStation = ({ form: a }: Placed, { form: b }: Placed): boolean =>
  a.period === STRIDE && b.period === STRIDE && a.dx === b.dx && a.dy === b.dy

/** Takes a census of small boards on the plane, by looking up each cluster's shape, and proves them settled as it goes. */
export class AshReader {
  /** What the full census makes of each shape, or null if it is no ordinary ash. */
  private readonly known = new Map<string, Placed[] | null>()

  constructor(private readonly rule: LifeLikeRule) {}

  /**
   * A board's objects, or null unless it is plain that none will ever disturb another. `envelope` has the cells that are
   * live in the next `STRIDE` generations, and is used up. Its clusters are too far apart to affect each other.
   * `away` are ships that belong to the board and are not on it.
   */
  read(board: Tiles, envelope: Tiles, away: Placed[]): Placed[] | null {
    const clusters: (Points | null)[] = []
    envelope.forEach((x, y) => clusters.push(takeCluster(envelope, x, y, 2)))
    const all = [...away]
    const fixed: Course[] = []
    const roaming = [...away]
    for (const cluster of clusters) {
      const objects = cluster && this.objectsIn(filterPoints(cluster, (x, y) => board.has(x, y)))
      if (!objects) return null
      for (const object of objects) all.push(object)
      if (objects.every(staysPut)) fixed.push(standing(boundsOf(cluster)))
      else roaming.push(objects[0])
    }
    const courses = roaming.map(courseOf)
    const isClear = (course: Course, i: number): boolean =>
      fixed.every((other) => lastMeeting(course, other) < 0) &&
      roaming.every(
        (other, j) =>
          j >= i ||
          lastMeeting(course, courses[j]) < 0 ||
          (j >= away.length && keepStation(roaming[i], other)),
      )
    return courses.every(isClear) ? all : null
  }

  objectsIn(cells: Points): Placed[] | null {
    const bounds = boundsOf(cells)
    const key = shapeKey(cells, bounds)
    if (!key) return null
    let objects = this.known.get(key)
    if (objects === undefined) {
      if (this.known.size >= MAX_KNOWN_SHAPES) this.known.clear()
      this.known.set(key, (objects = this.examine(moved(cells, -bounds.x, -bounds.y))))
    }
    return objects && objects.map(({ form, x, y }) => ({ form, x: x + bounds.x, y: y + bounds.y }))
  }

  private examine(cells: Points): Placed[] | null {
    if (!identify(this.rule, cells, MAX_PERIOD)) return null
    const objects = findObjects(this.rule, Tiles.of(cells))
    const explained = objects.reduce((sum, { form }) => sum + form.phases[0].length, 0)
    return explained === cells.length && (objects.length === 1 || objects.every(staysPut)) ? objects : null
  }
}
