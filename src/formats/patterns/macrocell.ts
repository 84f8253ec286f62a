// Reads Golly's macrocell format, keeping shared nodes shared. macrocell-writer.ts writes it.
import { planeBits, planesFor } from '../../core/bitmap.ts'
import { CellStore } from '../../core/cell-store.ts'
import { type Cells, TILE, TILE_LEVEL } from '../../core/cells.ts'
import { quote } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { type Line, linesOf, nameSymbol } from '../files/text.ts'
import { MAX_LEVEL } from '../limits.ts'
import type { Draft } from './draft.ts'

/** A two-state file's leaves are 8×8 pictures. A multistate file's are level-1 nodes of four states. */
export const LEAF = 8
export const LEAF_LEVEL = 3

const NODE = /^(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)$/
/** Each node has a level and four parts. A picture has the level PICTURE, and four rows in each of two parts. */
const FIELDS = 5
const PICTURE = -LEAF_LEVEL

/** The top-left cell of a root: its south-east quadrant starts at (0, 1). */
export function rootCorner(level: number): [bigint, bigint] {
  const half = 1n << BigInt(level - 1)
  return [-half, 1n - half]
}

export function parseMacrocell(draft: Draft, start: number): Pattern {
  const { text } = draft
  const nodes = new NodeList(draft)
  let last = start
  for (const line of linesOf(text, start)) {
    if (line.offset === start && line.text.includes('*')) draft.fail(start, 'has lost its line breaks')
    if (line.text === '' || line.offset === start) continue
    if (line.text.startsWith('#')) {
      if (/^#FRAMES\s+\d/.test(line.text))
        draft.fail(
          line.offset,
          'starts a timeline, which Simmer does not read. Save one of its frames instead',
        )
      if (/^#G[\s\d]/.test(line.text)) draft.setGeneration(line.text.slice(2).trim(), line.offset)
      else draft.readHashLine(line)
    } else {
      if (/^[.*$]/.test(line.text)) nodes.addPicture(line)
      else nodes.addNode(line)
      last = line.offset
    }
  }
  return draft.finish(nodes.toCells(last))
}

/** The file's nodes, numbered from 1. */
class NodeList {
  private fields = new Int32Array(FIELDS * 256)
  private count = 0

  constructor(private readonly draft: Draft) {}

  addPicture({ text, offset }: Line): void {
    const halves = [0, 0]
    for (let i = 0, x = 0, y = 0; i < text.length; i++) {
      const symbol = text[i]
      if (symbol === '$') {
        x = 0
        y++
        continue
      }
      if (symbol !== '.' && symbol !== '*')
        this.draft.fail(
          offset,
          `has ${nameSymbol(text, i)} in a macrocell leaf, which may hold only . * and $`,
        )
      if (x >= LEAF || y >= LEAF) this.draft.fail(offset, 'has a macrocell leaf larger than 8×8')
      if (symbol === '*') halves[y >> 2] |= 1 << ((y & 3) * LEAF + x)
      x++
    }
    this.push(PICTURE, halves, offset)
  }

  addNode({ text, offset }: Line): void {
    const { draft } = this
    const match = NODE.exec(text) ?? draft.fail(offset, `is not a macrocell node: ${quote(text)}`)
    const level = Number(match[1])
    const parts = [Number(match[2]), Number(match[3]), Number(match[4]), Number(match[5])]
    if (level < 1) draft.fail(offset, 'has a macrocell node of level 0')
    if (level > MAX_LEVEL) draft.tooLarge(offset, `it is more than the limit of 2^${MAX_LEVEL} cells across`)
    if (level === 1) {
      const states = parts.map((state) => draft.stateFor(state, offset))
      return this.push(level, states, offset)
    }
    for (const part of parts) {
      if (part > this.count) draft.fail(offset, `refers to macrocell node ${part}, which is not yet defined`)
      if (part > 0 && this.levelOf(part) !== level - 1)
        draft.fail(offset, `builds a level-${level} node from node ${part}, of level ${this.levelOf(part)}`)
    }
    this.push(level, parts, offset)
  }

  /** The tree under the last node, whose line starts at `offset`. */
  toCells(offset: number): Cells {
    const { draft, fields } = this
    const store = new CellStore(planesFor(draft.world.rule.states))
    if (this.count === 0) return store.finish(0, TILE_LEVEL, 0n, 0n)
    const rootLevel = this.levelOf(this.count)
    if (this.hasUnused())
      draft.incomplete('The file is cut short: its last macrocell node leaves earlier ones unused.')
    const built = new Int32Array(this.count + 1).fill(-1, 1)
    const tile = new Uint32Array(store.planes * TILE)
    const build = (node: number): number => {
      if (built[node] >= 0) return built[node]
      const at = node * FIELDS
      if (this.levelOf(node) > TILE_LEVEL) {
        const part = (i: number): number => build(fields[at + i])
        return (built[node] = store.addNode(part(1), part(2), part(3), part(4)))
      }
      draft.checkMemory(store.tileCount * tile.byteLength, offset)
      this.paint(tile.fill(0), node, 0, 0)
      return (built[node] = store.addTile(tile))
    }
    return store.finish(build(this.count), Math.max(rootLevel, TILE_LEVEL), ...rootCorner(rootLevel))
  }

  /** Programs write only the nodes that the root needs. */
  private hasUnused(): boolean {
    const used = new Uint8Array(this.count + 1)
    for (let node = this.count; node > 0; node--) {
      if (node < this.count && !used[node]) return true
      if (this.fields[node * FIELDS] > 1)
        for (let i = 1; i < FIELDS; i++) used[this.fields[node * FIELDS + i]] = 1
    }
    return false
  }

  private paint(tile: Uint32Array, node: number, x: number, y: number): void {
    const { fields } = this
    const at = node * FIELDS + 1
    const level = fields[at - 1]
    if (level === PICTURE) {
      for (let row = 0; row < LEAF; row++)
        tile[y + row] |= ((fields[at + (row >> 2)] >>> ((row & 3) * LEAF)) & 255) << x
      return
    }
    const half = 1 << (level - 1)
    for (let q = 0; q < 4; q++) {
      const part = fields[at + q]
      const left = x + (q & 1) * half
      const top = y + (q >> 1) * half
      if (part === 0) continue
      if (level > 1) this.paint(tile, part, left, top)
      else {
        for (let bits = planeBits(part), row = top; bits !== 0; bits >>= 1, row += TILE)
          tile[row] |= (bits & 1) << left
      }
    }
  }

  private levelOf(node: number): number {
    return Math.abs(this.fields[node * FIELDS])
  }

  private push(level: number, parts: number[], offset: number): void {
    const at = ++this.count * FIELDS
    if (at === this.fields.length) {
      this.draft.checkMemory(this.fields.byteLength, offset)
      const larger = new Int32Array(at * 2)
      larger.set(this.fields)
      this.fields = larger
    }
    this.fields[at] = level
    for (let i = 0; i < parts.length; i++) this.fields[at + 1 + i] = parts[i]
  }
}
