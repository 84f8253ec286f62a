import { type Bytes, viewOf } from '../files/bytes.ts'
import { MAX_FILE_BYTES } from '../limits.ts'
import { checkOutputSize } from './output.ts'

const LF = 10
/** No line is longer than a full leaf. */
const MAX_LINE_BYTES = 80
const MAX_FIRST_SLOTS = 2 ** 22

/**
 * A macrocell file as it is written. Each distinct line is a node, numbered in order of first use. A soup has millions,
 * so they are never strings: a line is drafted at the end of the file, and looked up by its bytes.
 */
export class MacrocellLines {
  readonly bytes: Bytes
  readonly view: DataView
  /** Where the line being drafted ends. */
  end: number
  private count = 0
  /** Where each line starts, by its number, and where the next will. */
  private starts: Uint32Array
  /** An open hash table of pairs: a line's hash, and its number. */
  private slots: Int32Array

  /** Memory that is never written to costs nothing, so `mostLines` can be generous. */
  constructor(header: Uint8Array, mostLines: number) {
    this.bytes = new Uint8Array(
      Math.min(MAX_FILE_BYTES, header.length + mostLines * MAX_LINE_BYTES) + MAX_LINE_BYTES,
    )
    this.view = viewOf(this.bytes)
    this.bytes.set(header)
    this.slots = new Int32Array(2 * Math.min(MAX_FIRST_SLOTS, 2 ** Math.ceil(Math.log2(2 * mostLines + 2))))
    this.starts = new Uint32Array(this.slots.length / 2)
    this.starts[1] = this.end = header.length
  }

  /** Ends the line being drafted, and returns its number. Equal lines must be given equal hashes. */
  numberOf(hash: number): number {
    const { bytes, slots, starts } = this
    const start = starts[this.count + 1]
    bytes[this.end++] = LF
    let slot = this.slotFor(hash)
    for (let known; (known = slots[slot + 1]) !== 0; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot] !== hash) continue
      let same = 0
      while (start + same < this.end && bytes[starts[known] + same] === bytes[start + same]) same++
      if (start + same < this.end) continue
      this.end = start
      return known
    }
    checkOutputSize('macrocell', this.end)
    slots[slot] = hash
    slots[slot + 1] = ++this.count
    starts[this.count + 1] = this.end
    if (this.count + 2 > 0.7 * starts.length) this.grow()
    return this.count
  }

  finish(): Bytes {
    // A view would take all of a roomy buffer along when it is sent to the page.
    return this.end > this.bytes.length / 2 ? this.bytes.subarray(0, this.end) : this.bytes.slice(0, this.end)
  }

  private slotFor(hash: number): number {
    return (2 * (hash ^ (hash >>> 15))) & (this.slots.length - 1)
  }

  private grow(): void {
    const [oldSlots, oldStarts] = [this.slots, this.starts]
    const slots = (this.slots = new Int32Array(2 * oldSlots.length))
    this.starts = new Uint32Array(2 * oldStarts.length)
    this.starts.set(oldStarts)
    for (let old = 0; old < oldSlots.length; old += 2) {
      if (oldSlots[old + 1] === 0) continue
      let slot = this.slotFor(oldSlots[old])
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1)
      slots[slot] = oldSlots[old]
      slots[slot + 1] = oldSlots[old + 1]
    }
  }
}
