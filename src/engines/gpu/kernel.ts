// Writes the body of shaders/step/step.frag.glsl for a rule and a shape.
import { planesFor } from '../../core/bitmap.ts'
import type { BitwiseRule } from '../../core/rule.ts'
import { Circuit, type Wire } from '../logic/circuit.ts'
import { glslName, printGlsl } from '../logic/emit/glsl.ts'
import { neighbours, type RuleLogic, ruleLogic } from '../logic/rule-logic.ts'

export interface KernelShape {
  /** Render targets for each plane. The tile is 32 cells by four rows for each. */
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
  const rows = shape.generations === 1 ? kernel.stepOnce() : kernel.stepDeep()
  const quads = Array.from({ length: layerCount }, (_, i) => {
    const [plane, quad] = [Math.floor((firstLayer + i) / shape.layers), (firstLayer + i) % shape.layers]
    return rows.slice(quad * 4, quad * 4 + 4).map((row) => row[plane])
  })
  return kernel.finish(quads)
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
  stepOnce(): Row[] {
    const c = this.circuit
    const masked = (dx: number, y: number): Row =>
      this.onBoard(this.stored(dx, y), c.input(`columnsOnBoard(${32 * dx})`), y)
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
      return this.onBoard(next, c.input('columnsOnBoard(0)'), y)
    })
  }

  /**
   * Several generations. Each half of the tile is stepped in a window one word wide: its 16 cells and 8 more on
   * either side. A generation spoils one more cell at each rim, so nothing need be carried between words.
   */
  stepDeep(): Row[] {
    const c = this.circuit
    const { generations, unrolled } = this.shape
    const [left, right] = [-8, 8].map((offset) => {
      const [dx, shift] = [offset >> 5, offset & 31]
      const columns = c.input(`columnsOnBoard(${offset})`)
      const window = range(-generations, this.rows + generations).map((y) => {
        const [west, east] = [this.stored(dx, y), this.stored(dx + 1, y)]
        const row = this.planes.map((p) =>
          c.or(c.shiftRight(west[p], shift), c.shiftLeft(east[p], 32 - shift)),
        )
        return this.onBoard(row, columns, y)
      })
      return unrolled
        ? this.unroll(window, columns)
        : this.loop(window, columns, offset < 0 ? 'left' : 'right')
    })
    const join = (low: Wire, high: Wire): Wire =>
      c.or(
        c.and(c.shiftRight(low, 8 + generations), c.constant(0xffff)),
        c.and(c.shiftLeft(high, 8 - generations), c.constant(0xffff0000)),
      )
    return left.map((row, y) => this.planes.map((p) => join(row[p], right[y][p])))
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

  /** Row `y` of the tile column `dx` from this one. It may lie in a tile above or below. */
  private stored(dx: number, y: number): Row {
    const { layers } = this.shape
    const [dy, quad] = [Math.floor(y / this.rows), (y >> 2) & (layers - 1)]
    return this.planes.map((plane) => {
      const name = `quad${dx + 1}_${(y >> 2) + 2}_${plane}`
      if (!this.fetched.has(name))
        this.lines.push(`uvec4 ${name} = fetch(${dx}, ${dy}, ${plane * layers + quad});`)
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
