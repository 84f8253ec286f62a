import { parseRule } from '../../core/rule.ts'
import { parseApgcode } from '../../formats/patterns/apgcode.ts'
import { decodeSearch, type SearchRecord } from '../../formats/saved/search-record.ts'
import { identify } from '../census/identify.ts'
import { withCanonicalCodes } from '../census/tally.ts'
import { loadTiles } from '../tiles/tiles.ts'

/** A stored search. Under a hexagonal rule, version 1 could count one object under several codes, and these are added up. */
export function openSearch(text: string): SearchRecord {
  const record = decodeSearch(text)
  const rule = parseRule(record.rule)
  if (rule.family !== 'life-like' || rule.neighbourhood !== 'hexagonal') return record
  const canonical = (apgcode: string): string => {
    if (!apgcode.startsWith('x')) return apgcode
    const points = loadTiles({ rule, grid: null }, parseApgcode(apgcode).cells, { x: 0n, y: 0n }).points()
    return identify(rule, points, 256)?.[0].form.apgcode ?? apgcode
  }
  return { ...record, tally: withCanonicalCodes(record.tally, canonical) }
}
