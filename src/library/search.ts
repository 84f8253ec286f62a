const simplify = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** Returns whether some texts hold every word of a query, whatever the case, punctuation, plurals and possessives. */
export function matcherFor(query: string): (...texts: string[]) => boolean {
  const words = query.split(/\s+/).map((word) => simplify(word).replace(/(?<=..[^s])s$/, ''))
  return (...texts) => {
    const all = simplify(texts.join(''))
    return words.every((word) => all.includes(word))
  }
}
