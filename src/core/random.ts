/** Returns a function that gives a seed's next whole number below 2^32. It is a Weyl sequence through MurmurHash3's finaliser. */
export function randomWords(seed: number): () => number {
  return () => {
    let word = (seed = (seed + 0x9e3779b9) | 0)
    word = Math.imul(word ^ (word >>> 16), 0x85ebca6b)
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35)
    return (word ^ (word >>> 16)) >>> 0
  }
}
