import MiniSearch from 'minisearch'

export interface Searchable {
  readonly name: string
  readonly keywords?: string
  readonly category?: string
  readonly discoverer?: string
  readonly about?: string
}

const BOOST = { name: 8, keywords: 4, category: 2, discoverer: 1 }

const simplify = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
const singular = (word: string): string => simplify(word).replace(/(?<=..[^s])s$/, '')

/**
 * Returns a function that finds the items with every word of a query, the best first. Only if that finds none does it
 * look in `about`, and then allow for a slip of the finger.
 */
export function searcherFor<Item extends Searchable>(items: readonly Item[]): (query: string) => Item[] {
  const index = new MiniSearch<Searchable & { id: number }>({
    fields: [...Object.keys(BOOST), 'about'],
    // "R-pentomino" is found by either part, or by both run together.
    tokenize: (text) => [...new Set([...text.split(/[\s-]+/), ...text.split(/\s+/)])],
    processTerm: singular,
    searchOptions: {
      boost: BOOST,
      // A whole machine comes before the parts that share its words.
      boostDocument: (id: number) => ('design' in items[id] ? 3 : 1),
      combineWith: 'AND',
      prefix: true,
      tokenize: (text) => text.split(/[\s-]+/),
    },
  })
  index.addAll(items.map((item, id) => ({ ...item, id })))
  const fields = Object.keys(BOOST)
  return (query) => {
    if (!simplify(query)) return [...items]
    const attempts = [{ fields }, {}, { fields, fuzzy: 0.25 }].map((options) => index.search(query, options))
    return attempts.find((found) => found.length > 0)?.map(({ id }) => items[id]) ?? []
  }
}

/** For file names. Returns whether some texts hold every word of a query, whatever the case, punctuation and plurals. */
export function matcherFor(query: string): (...texts: string[]) => boolean {
  const words = query.split(/\s+/).map(singular)
  return (...texts) => {
    const all = simplify(texts.join(''))
    return words.every((word) => all.includes(word))
  }
}
