// Lays a netlist out. Each net runs east along a row. Each gate is a gun's stream along part of a column, which crosses the rows
// of its inputs and then turns east as a new net. A row is used again once its net has been read for the last time.
import type { Node } from './lattice.ts'
import { Layout, type Port, type Signal } from './layout.ts'
import type { Driver, Net, Netlist } from './netlist.ts'
import type { TileName } from './tile.ts'

export interface Crossbar {
  readonly extent: readonly [first: Node, last: Node]
  /** Where each input comes in at the west edge, and each output leaves at the east. */
  readonly inputs: ReadonlyMap<Net, Port>
  readonly outputs: ReadonlyMap<Net, Port>
  /** Where each net's row begins. */
  readonly starts: ReadonlyMap<Net, Node>
  /** A signal is on if all the nets that are listed for it are off. Those of the nets themselves come first, and list none. */
  readonly partials: readonly (readonly Net[])[]
}

/** What a row holds: a net on its way east, or one that is being brought back. */
interface Lane {
  readonly net: Net
  readonly way: 'east' | 'west'
}

type Feedback = Extract<Driver, { kind: 'feedback' }>

/** Columns start at 0, and feedback to the west edge goes `padding` columns further. */
export function layOutCrossbar(netlist: Netlist, layout: Layout, padding = 0): Crossbar {
  return new Placer(netlist, layout).place(padding)
}

/** The level of each of a crossbar's signals, from those of its nets. */
export function signalLevels({ partials }: Crossbar, levels: readonly boolean[]): boolean[] {
  return partials.map((nets, signal) => levels[signal] ?? nets.every((net) => !levels[net]))
}

class Placer {
  private readonly lanes = new Map<number, Lane>()
  private readonly rows = new Map<Net, number>()
  private readonly starts = new Map<Net, Node>()
  private readonly partials: Net[][]
  /** How many times each net is still to be read. */
  private readonly readers: number[]
  private column = 0
  /** The stretches of this column that gates have taken, and the lanes that begin in the next. */
  private taken: [number, number][] = []
  private beginning: [number, Lane][] = []

  constructor(
    private readonly netlist: Netlist,
    private readonly layout: Layout,
  ) {
    const { drivers, outputs } = netlist
    this.partials = drivers.map(() => [])
    this.readers = drivers.map((_, net) => Number(outputs.has(net)))
    for (const driver of drivers)
      for (const net of driver.kind === 'nor'
        ? driver.inputs
        : driver.kind === 'feedback'
          ? [driver.source!]
          : [])
        this.readers[net]++
  }

  place(padding: number): Crossbar {
    const { drivers, outputs, registers } = this.netlist
    const inputs = new Map<Net, Port>()
    this.column = -padding
    for (const [net, driver] of drivers.entries()) {
      const row = this.beginning.length + inputs.size
      if (driver.kind === 'feedback' && driver.startsWest) this.openLoop(net, row)
      else if (driver.kind === 'input') {
        inputs.set(net, { column: this.column, row, way: 'east' })
        this.lanes.set(row, { net, way: 'east' })
        this.rows.set(net, row)
        this.starts.set(net, inputs.get(net)!)
      }
    }
    do this.nextColumn()
    while (this.column <= 0)

    // A register's loop is opened as late as it can be, to keep it short.
    const waitsFor = new Map(registers.map(({ loop, set, reset }) => [loop, [set, reset]]))
    let jobs = drivers.flatMap((driver, net): (() => boolean)[] => {
      if (driver.kind === 'nor') return [() => this.placeGate(net, driver.inputs)]
      if (driver.kind === 'input') return []
      const open = (): boolean =>
        this.areReady(waitsFor.get(net)!) && this.openLoopNear(net, this.rows.get(waitsFor.get(net)![0])!)
      return [...(driver.startsWest ? [] : [open]), () => this.closeLoop(net, driver)]
    })
    const endsLate = (): boolean => [...this.lanes.values()].some(({ net }) => this.readers[net] === 0)
    // A row is free again from the column after its eater.
    for (; jobs.length > 0 || this.beginning.length > 0 || endsLate(); this.nextColumn()) {
      const ending = [...this.lanes].filter(([, { net, way }]) => way === 'east' && this.readers[net] === 0)
      for (const [row, { net, way }] of ending) this.layout.end({ column: this.column, row, way }, net)
      jobs = jobs.filter((tryTo) => !tryTo())
      for (const [row] of ending) this.lanes.delete(row)
    }
    const portOf = (net: Net): [Net, Port] => [
      net,
      { column: this.column, row: this.rows.get(net)!, way: 'east' },
    ]
    return {
      extent: this.layout.extent(),
      inputs,
      outputs: new Map([...outputs].map(portOf)),
      starts: this.starts,
      partials: this.partials,
    }
  }

  /** Every lane that no tile has taken runs straight through this column. */
  private nextColumn(): void {
    const { column, layout } = this
    for (const [row, { net, way }] of this.lanes)
      if (!layout.at({ column, row })?.tile) layout.run({ column, row, way }, 1, net)
    for (const [row, lane] of this.beginning) {
      this.lanes.set(row, lane)
      if (lane.way === 'west') continue
      this.rows.set(lane.net, row)
      this.starts.set(lane.net, { column: column + 1, row })
    }
    ;[this.taken, this.beginning] = [[], []]
    this.column++
  }

  private areReady(nets: readonly Net[]): boolean {
    return nets.every((net) => this.rows.has(net))
  }

  private take(from: number, to: number): boolean {
    const [low, high] = from < to ? [from, to] : [to, from]
    return this.taken.every(([start, end]) => end < low || start > high) && this.taken.push([low, high]) > 0
  }

  private freeRow(beyond: number, step: 1 | -1, count = 1): number {
    let row = beyond + step
    while (this.lanes.has(row) || this.lanes.has(row + count - 1)) row += step
    return row
  }

  private placeGate(net: Net, inputs: readonly Net[]): boolean {
    if (!this.areReady(inputs)) return false
    const [{ layout, column }, rows] = [this, inputs.map((input) => this.rows.get(input)!)]
    const [top, bottom] = [
      this.freeRow(rows.length > 0 ? Math.min(...rows) : 0, -1),
      this.freeRow(Math.max(...rows, rows.length > 0 ? -Infinity : 0), 1),
    ]
    if (!this.take(top, bottom)) return false
    // The new net goes on whichever side is nearer the middle, which keeps the machine narrow.
    const middle = (Math.min(...this.lanes.keys()) + Math.max(...this.lanes.keys())) / 2
    const [way, from, to] =
      middle - top < bottom - middle ? (['north', bottom, top] as const) : (['south', top, bottom] as const)
    const passed: Net[] = []
    const signal = (): Signal => (passed.length === inputs.length ? net : this.partials.push([...passed]) - 1)
    let [[port], level] = [layout.place({ column, row: from }, `gun ${way}`), signal()]
    while (port.row !== to) {
      const input = inputs[rows.indexOf(port.row)] as Net | undefined
      if (input === undefined) port = layout.run(port, 1, level)
      else {
        port = layout.place(port, `gate east ${way}`, input, level)[1]
        this.readers[input]--
        passed.push(input)
        level = signal()
      }
    }
    layout.turn(port, 'east', net)
    this.beginning.push([to, { net, way: 'east' }])
    return true
  }

  /** Two rows side by side, joined at this end: the net comes back along the first, and runs east along the second. */
  private openLoop(net: Net, row: number): void {
    const { layout, column } = this
    layout.turn(layout.turn({ column, row, way: 'west' }, 'south', net), 'east', net)
    this.beginning.push([row, { net, way: 'west' }], [row + 1, { net, way: 'east' }])
  }

  private openLoopNear(net: Net, near: number): boolean {
    const [above, below] = [this.freeRow(near, -1, 2), this.freeRow(near, 1, 2)]
    const row = near - above < below - near ? above : below
    if (!this.take(row, row + 1)) return false
    this.openLoop(net, row)
    return true
  }

  private closeLoop(net: Net, { source }: Feedback): boolean {
    if (!this.areReady([net, source!])) return false
    const [{ layout, column }, from, to] = [this, this.rows.get(source!)!, this.rows.get(net)! - 1]
    if (!this.take(from, to)) return false
    const tile: TileName = `split east ${to > from ? 'south' : 'north'}`
    const [, branch] = layout.place({ column, row: from }, tile, source!)
    layout.turn(layout.run(branch, Math.abs(to - from) - 1, net), 'west', net)
    this.readers[source!]--
    this.lanes.delete(to)
    return true
  }
}
