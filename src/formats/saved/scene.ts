// Saved boards, version 1, which PNGs carry too. docs/formats.md has the layout.
import * as v from 'valibot'
import { byteSize, type Cells, occupiedRow, TILE, TILE_LEVEL } from '../../core/cells.ts'
import { CapacityError, InputError, messageOf } from '../../core/errors.ts'
import { PALETTE_NAMES } from '../../core/palettes.ts'
import { parseWorld } from '../../core/rule.ts'
import type { Scene } from '../../core/scene.ts'
import { DEFAULT_SOUP, withOptions } from '../../core/settings.ts'
import { type Bytes, concat, crc32, hasSignature, utf8, viewOf } from '../files/bytes.ts'
import { cleanNote, clipToGrid } from '../patterns/draft.ts'
import { formatMib, MAX_CELL_BYTES, MAX_LEVEL } from '../limits.ts'
import { soupOptions } from './link.ts'
import { spellWorld } from '../patterns/output.ts'
import { packWords, unpackWords } from './sparse-words.ts'

const SIGNATURE = 'SIMMER'
const VERSION = 1
/** The signature, the version in 16 bits, then the checksum and the description's length in 32 bits each. */
const [VERSION_AT, CHECKSUM_AT, LENGTH_AT, HEADER_BYTES] = [6, 8, 12, 16]
const MAX_PLANES = 9

const integer = v.pipe(
  v.string(),
  v.regex(/^-?\d{1,400}$/),
  v.transform((digits) => BigInt(digits)),
)
const generation = v.pipe(integer, v.minValue(0n))
const within = (low: number, high: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(low), v.maxValue(high))
const whole = (low: number, high = 2 ** 32): v.GenericSchema<number> => v.pipe(within(low, high), v.integer())
const note = v.pipe(v.string(), v.transform(cleanNote))

const DESCRIPTION = v.object({
  generation,
  // `withOptions` checks what is inside.
  soup: v.optional(v.record(v.string(), v.unknown())),
  pattern: v.optional(
    v.object({
      rule: v.string(),
      generation,
      name: v.optional(note),
      author: v.optional(note),
      comments: v.optional(v.array(note)),
      tree: v.object({
        x: integer,
        y: integer,
        level: whole(TILE_LEVEL, MAX_LEVEL),
        root: whole(0),
        planes: whole(1, MAX_PLANES),
        nodeCount: whole(1),
        tileCount: whole(1),
      }),
    }),
  ),
  viewpoint: v.optional(
    v.object({
      x: integer,
      y: integer,
      fractionX: within(0, 1),
      fractionY: within(0, 1),
      zoom: within(Number.MIN_VALUE, Number.MAX_VALUE),
    }),
  ),
  palette: v.optional(v.picklist(PALETTE_NAMES)),
})

type Tree = NonNullable<v.InferOutput<typeof DESCRIPTION>['pattern']>['tree']

export function isScene(bytes: Uint8Array): boolean {
  // The version's high byte tells a saved board from text that starts with the same word.
  return hasSignature(bytes, SIGNATURE) && !(bytes[VERSION_AT + 1] > 8)
}

export async function encodeScene(scene: Scene): Promise<Bytes> {
  const cells = scene.pattern?.cells
  if (cells) checkCellBytes(byteSize(cells))
  const description = utf8(
    JSON.stringify(describe(scene), (_, value) => (typeof value === 'bigint' ? String(value) : value)),
  )
  const body = cells ? await packWords([cells.nodes, cells.tiles]) : []
  const bytes = concat([new Uint8Array(HEADER_BYTES), description, ...body])
  const view = viewOf(bytes)
  bytes.set(utf8(SIGNATURE))
  view.setUint16(VERSION_AT, VERSION, true)
  view.setUint32(LENGTH_AT, description.length, true)
  view.setUint32(CHECKSUM_AT, crc32(bytes.subarray(LENGTH_AT)), true)
  return bytes
}

export async function decodeScene(bytes: Uint8Array): Promise<Scene> {
  if (!hasSignature(bytes, SIGNATURE) || bytes.length < HEADER_BYTES) throw damaged('its header is missing')
  const view = viewOf(bytes)
  const version = view.getUint16(VERSION_AT, true)
  if (version > VERSION)
    throw new InputError('This board was saved by a newer version of Simmer. Update Simmer to open it.')
  if (version === 0 || view.getUint32(CHECKSUM_AT, true) !== crc32(bytes.subarray(LENGTH_AT)))
    throw damaged('its checksum does not match')
  try {
    const cellsAt = HEADER_BYTES + view.getUint32(LENGTH_AT, true)
    const json = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, cellsAt))
    const { soup, pattern, ...rest } = v.parse(DESCRIPTION, JSON.parse(json))
    if (!soup && !pattern) throw new Error('it has neither a soup nor cells')
    const scene = { ...rest, ...(soup && { soup: withOptions(DEFAULT_SOUP, soup) }) }
    if (!pattern) return scene
    const { rule, tree, ...notes } = pattern
    const world = parseWorld(rule)
    const cells = clipToGrid(unpackTree(tree, bytes.subarray(cellsAt)), world)
    return { ...scene, pattern: { ...world, ...notes, cells } }
  } catch (error) {
    if (error instanceof CapacityError) throw error
    throw damaged(cleanNote(messageOf(error).slice(0, 200)).replace(/\.$/, ''))
  }
}

function damaged(reason: string): InputError {
  return new InputError(`The saved board is damaged: ${reason}.`)
}

function checkCellBytes(bytes: number): void {
  if (bytes <= MAX_CELL_BYTES) return
  throw new CapacityError(
    `The board's cells take ${formatMib(bytes)}, and a saved board holds at most ${formatMib(MAX_CELL_BYTES)}.`,
  )
}

function describe({ generation, soup, pattern, viewpoint, palette }: Scene): object {
  const scene = { generation, soup: soup && soupOptions(soup), viewpoint, palette }
  if (!pattern) return scene
  const { name, author, comments } = pattern
  const { x, y, level, root, planes, nodes, tiles } = pattern.cells
  const [nodeCount, tileCount] = [nodes.length / 4, tiles.length / (planes * TILE)]
  const tree: Tree = { x, y, level, root, planes, nodeCount, tileCount }
  const rule = spellWorld(pattern)
  return { ...scene, pattern: { rule, generation: pattern.generation, name, author, comments, tree } }
}

function unpackTree({ nodeCount, tileCount, ...place }: Tree, packed: Uint8Array): Cells {
  checkCellBytes((nodeCount * 4 + tileCount * place.planes * TILE) * 4)
  const [nodes, tiles] = [new Uint32Array(nodeCount * 4), new Uint32Array(tileCount * place.planes * TILE)]
  unpackWords(packed, [nodes, tiles])
  const cells = { ...place, nodes, tiles }
  checkTree(cells)
  return cells
}

/** Checks the invariants that `Cells` states. A node that is used at one level only cannot be in a cycle. */
function checkTree(cells: Cells): void {
  const { nodes, tiles, planes } = cells
  const require = (holds: boolean): void => {
    if (!holds) throw new Error('its cells do not form a tree')
  }
  const levels = new Uint16Array(nodes.length / 4)
  const visit = (index: number, level: number): void => {
    if (index === 0) return
    if (level === TILE_LEVEL) {
      require(index * planes * TILE < tiles.length)
      let row = 0
      while (row < TILE && occupiedRow(cells, index, row) === 0) row++
      return require(row < TILE)
    }
    if (levels[index] === level) return
    require(levels[index] === 0)
    levels[index] = level
    const children = nodes.subarray(index * 4, index * 4 + 4)
    require(children.some(Boolean))
    for (const child of children) visit(child, level - 1)
  }
  require(!nodes.subarray(0, 4).some(Boolean) && !tiles.subarray(0, planes * TILE).some(Boolean))
  visit(cells.root, cells.level)
}
