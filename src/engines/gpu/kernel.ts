// Writes the body of shaders/step/step.frag.glsl for a rule and a shape.
import { planesFor } from '../../core/bitmap.ts'
import { spanMask } from '../../core/bits.ts'
import type { BitwiseRule } from '../../core/rule.ts'
import { Circuit, type Wire, ZERO } from '../logic/circuit.ts'
import { glslName, printGlsl } from '../logic/emit/glsl.ts'
import { neighbours, type RuleLogic, ruleLogic } from '../logic/rule-logic.ts'

export interface KernelShape {
  /** How many words wide a tile is: 1 or 2. */
  readonly columns: number
  /** Render targets for each plane and column. The tile has four rows for each. */
  readonly layers: number
  /** Generations a pass, at most 8. */
  readonly generations: number
  /** Writing the generations out lets each skip the rows it no longer needs, but takes longer to compile. */
  readonly unrolled: boolean
}

/** A row of 32 cells: one wire for each plane. */
type Row = Wire[]

/** The GLSL that steps a tile and stores `layerCount` of its layers, from `firstLayer` on. */
export function kernelSource(
  rule: BitwiseRule,
  shape: KernelShape,
  deadEdges: boolean,
  firstLayer: number,
  layerCount: number,
): string {
  const kernel = new KernelWriter(rule, shape, deadEdges)
  const columns = shape.generations === 1 ? kernel.stepOnce() : kernel.stepDeep()
  const quads = columns.flatMap((rows) =>
    rows[0].flatMap((_, plane) =>
      range(0, shape.layers).map((quad) => rows.slice(quad * 4, quad * 4 + 4).map((row) => row[plane])),
    ),
  )
  return kernel.finish(quads.slice(firstLayer, firstLayer + layerCount))
}

/** How many gates a rule takes for one word, when nothing is shared with the rows around it. */
export function gateCount(rule: BitwiseRule): number {
  const circuit = new Circuit()
  const inputs = Array.from({ length: 8 + planesFor(rule.states) }, (_, i) => circuit.input(`input${i}`))
  return (
    circuit.wiresFor(ruleLogic(rule)(circuit, inputs.slice(0, 9), inputs.slice(9), 0)).length - inputs.length
  )
}

class KernelWriter {
  private readonly circuit = new Circuit()
  private readonly lines: string[] = []
  private readonly fetched = new Set<string>()
  private readonly logic: RuleLogic
  private readonly planes: number[]
  private readonly rows: number

  constructor(
    rule: BitwiseRule,
    private readonly shape: KernelShape,
    private readonly deadEdges: boolean,
  ) {
    this.logic = ruleLogic(rule)
    this.planes = range(0, planesFor(rule.states))
    this.rows = 4 * shape.layers
  }

  /** One generation. A word's neighbours are the word shifted, with a bit carried in from the next tile. */
  stepOnce(): Row[][] {
    return range(0, this.shape.columns).map((column) => this.stepColumn(column))
  }

  private stepColumn(column: number): Row[] {
    const c = this.circuit
    const masked = (dx: number, y: number): Row =>
      this.onBoard(this.stored(column + dx, y), c.input(`columnsOnBoard(${32 * (column + dx)})`), y)
    const triple = (y: number): Wire[] => {
      const [west, word, east] = [-1, 0, 1].map((dx) => masked(dx, y)[0])
      return neighbours(c, west, word, east, 32)
    }
    return range(0, this.rows).map((y) => {
      const next = this.logic(
        c,
        [y - 1, y, y + 1].flatMap(triple),
        masked(0, y).slice(1),
        y,
        c.input('isOdd'),
      )
      return this.onBoard(next, c.input(`columnsOnBoard(${32 * column})`), y)
    })
  }

  /**
   * Several generations. The tile is stepped in overlapping windows, each one word wide. A generation spoils one more
   * cell at each rim of a window, so nothing need be carried between words. Eight generations keep 16 cells, and four keep 24.
   */
  stepDeep(): Row[][] {
    const c = this.circuit
    const { generations, unrolled } = this.shape
    const [width, kept] = [32 * this.shape.columns, 32 - 2 * generations]
    const tile = range(0, this.shape.columns).map(() =>
      range(0, this.rows).map(() => this.planes.map(() => ZERO)),
    )
    for (let left = 0; left < width; left += kept) {
      const [start, end] = [left - generations, Math.min(left + kept, width)]
      const columns = c.input(`columnsOnBoard(${start})`)
      const window = range(-generations, this.rows + generations).map((y) => {
        const [west, east] = [this.stored(start >> 5, y), this.stored((end + generations - 1) >> 5, y)]
        const row = this.planes.map((p) =>
          c.or(c.shiftRight(west[p], start & 31), c.shiftLeft(east[p], 32 - (start & 31))),
        )
        return this.onBoard(row, columns, y)
      })
      const stepped = unrolled ? this.unroll(window, columns) : this.loop(window, columns, `from${left}_`)
      for (let column = left >> 5; 32 * column < end; column++) {
        // The cells have drifted, so those that are kept end at the word's top bit.
        const by = left - 32 * column - 2 * generations
        const mask = c.constant(spanMask(left - 32 * column, end - 32 * column) >>> 0)
        const moved = (word: Wire): Wire =>
          by < 0 ? c.shiftRight(word, -by) : by > 0 ? c.shiftLeft(word, by) : word
        tile[column] = tile[column].map((row, y) =>
          row.map((word, p) => c.or(word, c.and(moved(stepped[y][p]), mask))),
        )
      }
    }
    return tile
  }

  finish(quads: Wire[][]): string {
    const c = this.circuit
    const stores = quads.map(
      (words, i) => `o_layers[${i}] = uvec4(${words.map((word) => glslName(word)).join(', ')});`,
    )
    return [...this.lines, ...printGlsl(c, quads.flat()), ...stores].join('\n')
  }

  /**
   * One generation of a window whose first row is `top`, giving two rows fewer. Words are doubled instead of
   * shifted both ways, since SwiftShader shifts slowly. So the cells drift one bit up in each generation.
   */
  private stepWindow(
    window: Row[],
    top: number,
    columns: Wire,
    isOdd: Wire,
    keep = (row: Row, _index: number): Row => row,
  ): Row[] {
    const triple = ([word]: Row): Wire[] => [this.doubled(this.doubled(word)), this.doubled(word), word]
    return range(1, window.length - 1).map((i) => {
      const ages = window[i].slice(1).map((age) => this.doubled(age))
      return keep(
        this.onBoard(
          this.logic(this.circuit, window.slice(i - 1, i + 2).flatMap(triple), ages, i - 1, isOdd),
          columns,
          top + i,
        ),
        i,
      )
    })
  }

  private unroll(window: Row[], columns: Wire): Row[] {
    let isOdd = this.circuit.input('isOdd')
    for (let top = -this.shape.generations; top < 0; top++) {
      columns = this.doubled(columns)
      window = this.stepWindow(window, top, columns, isOdd)
      isOdd = this.circuit.not(isOdd)
    }
    return window
  }

  private loop(window: Row[], columns: Wire, name: string): Row[] {
    const c = this.circuit
    const { generations } = this.shape
    const variable = (i: number, plane: number): string => `${name}${i}_${plane}`
    const start = [columns, ...window.flat()]
    const variables = [`${name}Columns`, ...window.flatMap((row, i) => row.map((_, p) => variable(i, p)))]
    const before = [...printGlsl(c, start), ...start.map((wire, i) => `${variables[i]} = ${glslName(wire)};`)]

    // A row's variable is copied into a wire before the row above is stored, so each can be overwritten in place.
    const reads = window.map((row, i) => row.map((_, p) => c.input(variable(i, p))))
    const declared = new Set<Wire>()
    const body = printGlsl(c, reads.flat(), declared)
    this.stepWindow(reads, -generations, c.input(variables[0]), c.input('isOdd'), (row, i) => {
      body.push(
        ...printGlsl(c, row, declared),
        ...row.map((wire, p) => `${variable(i, p)} = ${glslName(wire)};`),
      )
      return row
    })
    this.lines.push(
      `uint ${variables.join(', ')};`,
      `{\n${before.join('\n')}\n}`,
      'for (int generation = 0; generation < u_generations; generation++) {',
      `${variables[0]} += ${variables[0]};`,
      ...body,
      // A deep pass has an even number of generations, so this ends as it began.
      'isOdd = ~isOdd;',
      '}',
    )
    return reads.slice(generations, -generations)
  }

  /** Row `y` of a column of words, counted from this tile's corner. It may lie in a tile beside, above or below. */
  private stored(column: number, y: number): Row {
    const { layers, columns } = this.shape
    const [dx, firstStack] = [Math.floor(column / columns), (column & (columns - 1)) * this.planes.length]
    const [dy, quad] = [Math.floor(y / this.rows), (y >> 2) & (layers - 1)]
    return this.planes.map((plane) => {
      const name = `quad${column + 1}_${(y >> 2) + 2}_${plane}`
      if (!this.fetched.has(name))
        this.lines.push(`uvec4 ${name} = fetch(${dx}, ${dy}, ${(firstStack + plane) * layers + quad});`)
      this.fetched.add(name)
      return this.circuit.input(`${name}.${'xyzw'[y & 3]}`)
    })
  }

  private onBoard(row: Row, columns: Wire, y: number): Row {
    if (!this.deadEdges) return row
    const c = this.circuit
    return row.map((word) => c.and(word, c.and(columns, c.input(`rowOnBoard(${y})`))))
  }

  private doubled(word: Wire): Wire {
    return this.circuit.shiftLeft(word, 1)
  }
}

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, i) => from + i)
}
