// apgsearch's asymmetric soups, which Catagolue calls C1. A soup's id is a search's root followed by its number.
import { sha256 } from '@noble/hashes/sha2.js'
import { reverseBits } from '../../core/bits.ts'
import { fromBitmap } from '../../core/cell-store.ts'
import type { Cells } from '../../core/cells.ts'
import { InputError, quote } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { parseRule, type Rule } from '../../core/rule.ts'
import { cleanNote } from '../files/text.ts'
import { builtInRule } from '../rules/built-in.ts'

const SIDE = 16
/** A soup's address on Catagolue, which gives its symmetry, its id and its rule. */
const ADDRESS = /^\s*\S{0,80}\/hashsoup\/([^\s/]+)\/([^\s/]+)(?:\/([^\s/]*))?\/?\s*$/

/** The SHA-256 of the id, as 16 rows of two bytes, each byte's high bit on the left. It is centred on the origin. */
export function hashSoup(id: string): Cells {
  const bytes = sha256(new TextEncoder().encode(id))
  const words = new Uint32Array(SIDE).map((_, row) =>
    reverseBits((bytes[2 * row] << 24) | (bytes[2 * row + 1] << 16)),
  )
  return fromBitmap(
    { width: SIDE, height: SIDE, planes: 1, stride: 1, words },
    BigInt(-SIDE / 2),
    BigInt(-SIDE / 2),
  )
}

export function hashSoupPattern(id: string, rule: Rule): Pattern {
  return { rule, grid: null, generation: 0n, name: cleanNote(id), cells: hashSoup(id) }
}

/** Null if the text is not a soup's address. */
export function readSoupAddress(text: string): Pattern | null {
  const [, symmetry, id, rule] = ADDRESS.exec(text) ?? []
  if (id === undefined) return null
  // G1 is the same soups, searched on a GPU.
  if (symmetry !== 'C1' && symmetry !== 'G1')
    throw new InputError(
      `This soup has the symmetry ${quote(symmetry)}, and Simmer makes only Catagolue’s C1 soups.`,
    )
  return hashSoupPattern(id, parseRule(rule || 'Life', builtInRule))
}
