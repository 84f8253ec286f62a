// Joins a metapixel to its neighbours. It is laid out on a torus, so that its copies fit side by side.
//
// The cell's own stream leaves the crossbar at the east, comes back along both sides, and runs east again as two spines. Splitters
// on those feed a wire to each neighbour, and the lanes that make a live metapixel bright. On the lattice, crossbars lie in bands.
// Wires run east and west on tracks between two bands, and north and south in the columns just west of a crossbar.
import type { Crossbar } from './crossbar.ts'
import { Frame } from './frame.ts'
import type { Node } from './lattice.ts'
import { Layout, type Port, portAfter, type Signal } from './layout.ts'
import type { Net } from './netlist.ts'

/** The nine cells of a neighbourhood are numbered in reading order. */
export const OWN = 4
/** Those whose wires go furthest west come first, and get the innermost tracks and columns. */
export const NEIGHBOURS = [8, 2, 6, 5, 7, 1, 3, 0]
export const offsetOf = (cell: number): [x: number, y: number] => [(cell % 3) - 1, Math.floor(cell / 3) - 1]

/** The signal of a wire is this, plus the number of the cell that it comes from, as seen from the metapixel that it is in. */
export const WIRE: Signal = 2 ** 20
/** Each wire has a track and a column, and the three longest have a second of each. */
const TRACKS = 11
/** A spine is this many rows from the crossbar. */
const SPINE = 2
/** A shorter lane is not worth its splitter. */
const MIN_LANE = 8

type Side = 'north' | 'south'

/** The smallest frame with a power of two for its side that has room for a layout and its wiring. */
export function frameFor(own: Layout): Frame {
  const [first, last] = own.extent()
  const reach = Math.ceil((last.row - first.row) / 2) + SPINE
  const [west, row] = [first.column - reach - TRACKS, (first.row + last.row) >> 1]
  const side =
    2 ** Math.ceil(Math.log2(Math.max(last.column + 4 + reach - west, 2 * (2 * reach + TRACKS + 2))))
  return new Frame(west - row, west + row, side)
}

export function wireUp(
  own: Layout,
  { extent: [first, last], inputs, outputs }: Crossbar,
  frame: Frame,
  cells: readonly Net[],
): Layout {
  const layout = new Layout((node) => frame.fold(node))
  for (const [key, site] of own.sites) layout.sites.set(key, site)
  const [west, value, band] = [own.extent()[0].column, cells[OWN], frame.side / 2]
  const rows = { north: first.row - SPINE, south: last.row + SPINE }

  const probe = outputs.get(value)!
  const [onward, branch] = layout.place(
    layout.run(probe, last.column + 2 - probe.column, value),
    'split east north',
    value,
  )
  const toSpine = (from: Port, way: Side): Port =>
    layout.follow(
      from,
      [rows[way] + (way === 'north' ? 1 : -1), first.column, rows[way], first.column + 1],
      () => value,
    )
  const spines = {
    north: toSpine(branch, 'north'),
    south: toSpine(layout.turn(onward, 'south', value), 'south'),
  }

  const wireAt = (node: Node): Signal => {
    const [x, y] = frame.placeOf(node).map(Math.floor)
    return WIRE + OWN - x - 3 * y
  }
  let [tracks, passes] = [0, 0]
  /** The next track, between a band and the one south of it. */
  const trackAfter = (bands: number): number => rows.south + ++tracks + bands * band
  for (const [i, cell] of NEIGHBOURS.entries()) {
    const [x, y] = offsetOf(cell)
    const [end, bands] = [frame.shift(inputs.get(cells[cell])!, -x, -y), x - y]
    const way = bands < 0 ? 'north' : 'south'
    const [spine, start] = layout.place(spines[way], `split east ${way}`, value)
    spines[way] = spine
    const corners = [trackAfter(bands < 0 ? -1 : 0)]
    // A wire would meet its own copy if it kept to one track all the way west, and it must pass a band through a gap.
    const pass = (): number => west - NEIGHBOURS.length - ++passes
    if (x + y === 2) corners.push(pass(), trackAfter(0))
    if (Math.abs(bands) === 2) corners.push(pass() + band, trackAfter(bands < 0 ? -2 : 1))
    layout.follow(start, [...corners, west - 1 - i - (x + y) * band, end.row, end.column], wireAt)
  }
  // East of the crossbar the spines come together, so that the lanes fill that corner too.
  const [bend, middle] = [last.column + 4, (frame.y - frame.x) / 2]
  for (const [i, way] of (['north', 'south'] as const).entries()) {
    const isInner =
      middle > rows.north &&
      middle + 1 < rows.south &&
      frame.holds({ column: bend + MIN_LANE, row: rows[way] }, 2)
    let port = addLanes(layout, frame, spines[way], way, value, isInner ? bend : Infinity)
    if (isInner)
      port = addLanes(
        layout,
        frame,
        layout.follow(port, [bend, middle + i, bend + 1], () => value),
        way,
        value,
        Infinity,
      )
    layout.end(port, value)
  }
  return layout
}

/** Runs a spine on to a column or the edge of the frame, with a lane to that edge wherever there is room for one. */
function addLanes(layout: Layout, frame: Frame, from: Port, way: Side, signal: Signal, until: number): Port {
  const isEmpty = (node: Node): boolean => !layout.at(node)
  /** The nodes ahead that a stream could reach, up to the last on which it could end. */
  const clearAhead = (port: Port): number => {
    let length = 0
    for (
      let [steps, at] = [0, port];
      frame.holds(at, 2) && layout.isOpen(at);
      at = portAfter(at, at.way), steps++
    )
      if (isEmpty(at)) length = steps
    return length
  }
  let port = from
  for (let left = Math.min(clearAhead(from), until - from.column); left > 0; left--) {
    const length = isEmpty(port) ? clearAhead(portAfter(port, way)) : 0
    if (length < MIN_LANE) port = layout.run(port, 1, signal)
    else {
      const [onward, lane] = layout.place(port, `split east ${way}`, signal)
      layout.end(layout.run(lane, length, signal), signal)
      port = onward
    }
  }
  return port
}
