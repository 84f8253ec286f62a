import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Leaves } from './leaves.ts'

/**
 * A square of cells, as the index of its record in a `Pool`. Equal squares have equal indices, 0 is the empty
 * square at every level, and a record comes after those of its children.
 */
export type Square = number

/** A leaf's record holds its cells, as `Leaves` has it. */
export const RECORD = 8

// Any larger square is a node. Its record holds its quadrants (NW, NE, SW, SE), then what `Evolver` remembers.
/** The node's centre after its longest step, or UNKNOWN. */
export const LEAP = 4
/** Its centre after a shorter step, and the exponent of that step or UNKNOWN. */
export const STEP = 5
export const STEP_EXPONENT = 6
/** 1 if a result has been reused since the last collection. */
export const REUSED = 7
export const UNKNOWN = -1

/** A record, two hash slots, a population, a signature, a kind, and a quarter of an entry of `shelf`. */
const BYTES_PER_SQUARE = RECORD * 4 + 8 + 8 + 4 + 1 + 3
const FIRST_CAPACITY = 2 ** 14
/**
 * The pool grows eightfold up to here, and then fourfold. Each growth copies the records and refills the hash table,
 * which costs more than spare room does: the system gives memory only as it is written to.
 */
const ROOMY_CAPACITY = 2 ** 20
const MIN_CAPACITY = 2 ** 8
const INDEX_BATCH = 2 ** 14

// A hash slot holds a square under a tag: its kind and a few bits of its hash, which settle most comparisons.
const INDEX_BITS = 26
const INDEX_MASK = 2 ** INDEX_BITS - 1
const nodeTag = (hash: number): number => (hash & 31) << INDEX_BITS
const leafTag = (hash: number): number => nodeTag(hash) | (1 << 31)

/**
 * Thrown by whatever needs a record when there is none. Arrays and indices change only in `grow` and `collect`,
 * so running code may keep them in locals. It is unwound instead, and run again once there is room.
 */
export const POOL_FULL = new Error('The HashLife pool is full.')

function hashNode(nw: Square, ne: Square, sw: Square, se: Square): number {
  const north = (Math.imul(nw, 0x9e3779b1) + Math.imul(ne, 0x85ebca6b)) | 0
  const sum = (north + Math.imul(sw, 0xc2b2ae35) + Math.imul(se, 0x27d4eb2f)) | 0
  return Math.imul(sum ^ (sum >>> 15), 0x2c1b3c6d)
}

function hashLeaf(words: Int32Array, at: number): number {
  let hash = 0
  for (let i = 0; i < RECORD; i++) {
    hash = Math.imul(hash ^ words[at + i], 0x9e3779b1)
    hash ^= hash >>> 15
  }
  return hash
}

/** Every distinct square, stored once, in no more than `maxBytes`. */
export class Pool {
  words = new Int32Array(0)
  /** By square, filled in on demand by extent.ts. A population of 0 is not yet known. */
  populations = new Float64Array(0)
  signatures = new Int32Array(0)
  /** Triples of node, exponent and result that were pushed out of STEP. Any of them may be lost. */
  shelf = new Int32Array(0)
  count = 1
  capacity = 0
  collections = 0
  private isLeaf = new Uint8Array(0)
  /** Open addressing with linear probing, at most half full. */
  private slots = new Int32Array(0)
  private slotShift = 0
  /** Squares from here on wait for `reindex`. */
  private indexed = Infinity
  private maxCapacity: number

  constructor(
    maxBytes: number,
    readonly leaves: Leaves,
  ) {
    const fits = 2 ** Math.floor(Math.log2(maxBytes / BYTES_PER_SQUARE))
    if (!(fits >= MIN_CAPACITY)) {
      throw new CapacityError(
        `HashLife needs at least ${formatCount(MIN_CAPACITY * BYTES_PER_SQUARE)} bytes.`,
      )
    }
    this.maxCapacity = Math.min(fits, 2 ** INDEX_BITS)
    this.resize(Math.min(FIRST_CAPACITY, fits))
  }

  get bytes(): number {
    return this.capacity * BYTES_PER_SQUARE
  }

  child(node: Square, quadrant: number): Square {
    return this.words[node * RECORD + quadrant]
  }

  /** The node with these quadrants. */
  join(nw: Square, ne: Square, sw: Square, se: Square): Square {
    if ((nw | ne | sw | se) === 0) return 0
    const { words, slots } = this
    const hash = hashNode(nw, ne, sw, se)
    const tag = nodeTag(hash)
    let slot = hash >>> this.slotShift
    for (let entry = slots[slot]; entry !== 0; entry = slots[(slot = (slot + 1) & (slots.length - 1))]) {
      if ((entry & ~INDEX_MASK) !== tag) continue
      const at = (entry & INDEX_MASK) << 3
      if (words[at] === nw && words[at + 1] === ne && words[at + 2] === sw && words[at + 3] === se)
        return at >> 3
    }
    const at = this.draft()
    words[at] = nw
    words[at + 1] = ne
    words[at + 2] = sw
    words[at + 3] = se
    words[at + LEAP] = words[at + STEP_EXPONENT] = UNKNOWN
    words[at + STEP] = words[at + REUSED] = 0
    slots[slot] = tag | this.count
    return this.count++
  }

  /** Where in `words` to write a leaf before calling `finishLeaf`. */
  draft(): number {
    if (this.count === this.capacity) throw POOL_FULL
    return this.count << 3
  }

  /** The leaf that equals the draft. */
  finishLeaf(): Square {
    const { words, slots } = this
    const draft = this.count << 3
    const hash = hashLeaf(words, draft)
    if (hash === 0 && this.sameLeaf(0, draft)) return 0
    const tag = leafTag(hash)
    let slot = hash >>> this.slotShift
    for (let entry = slots[slot]; entry !== 0; entry = slots[(slot = (slot + 1) & (slots.length - 1))]) {
      const leaf = entry & INDEX_MASK
      if ((entry & ~INDEX_MASK) === tag && this.sameLeaf(leaf << 3, draft)) return leaf
    }
    this.isLeaf[this.count] = 1
    slots[slot] = tag | this.count
    return this.count++
  }

  /** The square in the middle of these four, which are at `level`, and of their size. */
  middle(nw: Square, ne: Square, sw: Square, se: Square, level: number): Square {
    if ((nw | ne | sw | se) === 0) return 0
    const { words } = this
    if (level > this.leaves.level) {
      return this.join(words[(nw << 3) + 3], words[(ne << 3) + 2], words[(sw << 3) + 1], words[se << 3])
    }
    this.leaves.middle(words, nw << 3, ne << 3, sw << 3, se << 3, this.draft())
    return this.finishLeaf()
  }

  /** Enlarges the pool, unless the cap or the device forbids it. */
  grow(): boolean {
    if (this.capacity === this.maxCapacity) return false
    try {
      this.resize(Math.min(this.maxCapacity, this.capacity * (this.capacity < ROOMY_CAPACITY ? 8 : 4)))
      return true
    } catch (error) {
      if (!(error instanceof RangeError)) throw error
      this.maxCapacity = this.capacity
      return false
    }
  }

  /**
   * Keeps `roots` and, if that leaves half of the pool free, the results that have proved useful. The survivors
   * slide down, and their new indices are written back into `roots`.
   */
  collect(roots: Square[]): void {
    // The hash table is rebuilt afterwards, so meanwhile it holds each square's mark and then its new index.
    const { words, isLeaf, slots: moved } = this
    if (this.mark(roots, true) > this.capacity / 2) this.mark(roots, false)
    let count = 1
    for (let square = 1; square < this.count; square++) if (moved[square] !== 0) moved[square] = count++
    moved[0] = 0
    const forward = (result: Square): Square => (result <= 0 ? result : moved[result] || UNKNOWN)
    for (let square = 1; square < this.count; square++) {
      if (moved[square] === 0) continue
      const from = square * RECORD
      const to = moved[square] * RECORD
      this.populations[moved[square]] = this.populations[square]
      this.signatures[moved[square]] = this.signatures[square]
      if ((isLeaf[moved[square]] = isLeaf[square])) {
        for (let i = 0; i < RECORD; i++) words[to + i] = words[from + i]
        continue
      }
      for (let i = 0; i <= STEP; i++) words[to + i] = forward(words[from + i])
      words[to + STEP_EXPONENT] = words[to + STEP] === UNKNOWN ? UNKNOWN : words[from + STEP_EXPONENT]
      words[to + REUSED] = 0
    }
    roots.forEach((root, i) => (roots[i] = moved[root]))
    for (const array of [isLeaf, this.populations]) array.fill(0, count, this.count)
    for (const array of [this.shelf, this.slots]) array.fill(0)
    this.count = count
    this.collections++
    this.indexed = 1
  }

  /**
   * Refills the hash table after `grow` or `collect`, and says whether it finished by the deadline.
   * Until it has, squares may be read but not made.
   */
  reindex(deadline: number): boolean {
    while (this.indexed < this.count) {
      const from = this.indexed
      this.index(from, (this.indexed = Math.min(this.count, from + INDEX_BATCH)))
      if (this.indexed < this.count && performance.now() > deadline) return false
    }
    this.indexed = Infinity
    return true
  }

  private index(from: Square, to: Square): void {
    const { words, slots, isLeaf, slotShift } = this
    for (let square = from; square < to; square++) {
      const at = square << 3
      const leaf = isLeaf[square] === 1
      const hash = leaf
        ? hashLeaf(words, at)
        : hashNode(words[at], words[at + 1], words[at + 2], words[at + 3])
      let slot = hash >>> slotShift
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1)
      slots[slot] = (leaf ? leafTag(hash) : nodeTag(hash)) | square
    }
  }

  /** Marks the squares to keep, and counts them. Children come first, so one pass backwards reaches them all. */
  private mark(roots: readonly Square[], keepReused: boolean): number {
    const { words, isLeaf, slots: marks } = this
    marks.fill(0, 0, this.count)
    for (const root of roots) marks[root] = 1
    for (let node = 1; keepReused && node < this.count; node++) {
      const at = node * RECORD
      if (isLeaf[node] || !words[at + REUSED]) continue
      marks[node] = marks[Math.max(0, words[at + LEAP])] = marks[Math.max(0, words[at + STEP])] = 1
    }
    let kept = 0
    for (let square = this.count - 1; square > 0; square--) {
      if (marks[square] === 0) continue
      kept++
      if (!isLeaf[square])
        for (let quadrant = 0; quadrant < 4; quadrant++) marks[words[square * RECORD + quadrant]] = 1
    }
    return kept
  }

  private sameLeaf(a: number, b: number): boolean {
    const { words } = this
    let difference = 0
    for (let i = 0; i < RECORD; i++) difference |= words[a + i] ^ words[b + i]
    return difference === 0
  }

  /** Changes nothing unless every array can be had. Populations are counted again when they are next needed. */
  private resize(capacity: number): void {
    const larger = {
      words: new Int32Array(capacity * RECORD),
      populations: new Float64Array(capacity),
      signatures: new Int32Array(capacity),
      shelf: new Int32Array((capacity / 4) * 3),
      isLeaf: new Uint8Array(capacity),
      slots: new Int32Array(capacity * 2),
    }
    larger.words.set(this.words)
    larger.isLeaf.set(this.isLeaf)
    Object.assign(this, larger)
    this.capacity = capacity
    this.slotShift = Math.clz32(capacity * 2) + 1
    this.indexed = 1
  }
}
