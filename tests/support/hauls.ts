import { readFileSync } from 'node:fs'

/** The census table that apgluxe 4.2 gave for a root's first soups, as counts by apgcode. */
export function haulOf(root) {
  const text = readFileSync(new URL(`../fixtures/hauls/${root}.txt`, import.meta.url), 'utf8')
  const counts = Object.fromEntries(
    [...text.matchAll(/^(x\S+) (\d+)$/gm)].map(([, code, count]) => [code, Number(count)]),
  )
  return { soups: Number(/@NUM_SOUPS (\d+)/.exec(text)[1]), counts }
}

export const countsOf = ({ objects }) =>
  Object.fromEntries(objects.map(({ apgcode, count }) => [apgcode, count]))
