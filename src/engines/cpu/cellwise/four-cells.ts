// Four cells in a word, a byte each, and the way between those and bit planes (see `Bitmap`).
const ONES = 0x01010101

/** 1 in each byte that is not 0. */
export const nonZero = (word: number): number => ((((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & ONES

/** From the low bits of four bytes to four bits, and back. */
export const gather = (word: number): number => Math.imul(word & ONES, 0x10204080) >>> 28
const scatter = (bits: number): number => Math.imul(bits & 15, 0x00204081) & ONES

/** The cells from bit `x` of the word at `at`. Further planes follow at intervals of `gap`. */
export function readFour(words: Uint32Array, at: number, gap: number, x: number): number {
  let ages = 0
  for (let from = at + gap, bit = 0; from < words.length; from += gap, bit++)
    ages |= scatter(words[from] >>> x) << bit
  return ages + (nonZero(ages) | scatter(words[at] >>> x))
}

/** Adds four cells where there were none. */
export function addFour(words: Uint32Array, at: number, gap: number, x: number, four: number): void {
  const ages = (four - nonZero(four)) | 0
  words[at] |= gather(nonZero(four) & ~nonZero(ages)) << x
  for (let to = at + gap, bit = 0; ages !== 0 && to < words.length; to += gap, bit++)
    words[to] |= gather(ages >>> bit) << x
}
