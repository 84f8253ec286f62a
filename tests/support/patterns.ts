import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { parse, unwrapPattern } from '../../src/api/pattern.ts'
import { measure, translate } from '../../src/core/cells.ts'
import { gridRect, gridSuffix } from '../../src/core/grid.ts'
import { crop } from '../../src/core/reshape.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { anyCells, listCells } from './cells.ts'
import { gridKinds, RULE_FAMILIES } from './worlds.ts'

export const fixture = (path) => new Uint8Array(readFileSync(new URL(`../fixtures/${path}`, import.meta.url)))
export const asText = (bytes) => new TextDecoder().decode(bytes)
export const jsonFixture = (path) => JSON.parse(asText(fixture(path)))

/** The cells, measured from the corner of their bounding box. */
export function shapeOf(cells) {
  const { bounds } = measure(cells)
  return bounds ? listCells(translate(cells, -bounds.x, -bounds.y)) : []
}

/** A pattern as plain values, which are equal whenever two patterns are the same board. */
export function summary({ rule, grid, cells, generation, name, author, comments }) {
  const world = rule.name + gridSuffix(grid)
  return { world, generation, name, author, comments, cells: listCells(cells) }
}

export const anyGridSuffix = fc.oneof(fc.constant(''), fc.oneof(...Object.values(gridKinds())))
export const anyPlace = fc.oneof(fc.bigInt(-99n, 99n), fc.bigInt(-(2n ** 80n), 2n ** 80n))

/** Random patterns, with notes that look like each format's own syntax. */
export function anyPattern(families = Object.keys(RULE_FAMILIES)) {
  const note = fc.constantFrom('Été ☃', 'x = 3, y = 3', '3o$!', '[code]', 'Name: #N', 'Rule: none', '`a` > b')
  const notes = fc.record(
    { name: note, author: note, comments: fc.array(note, { minLength: 1, maxLength: 3 }) },
    { requiredKeys: [] },
  )
  return fc
    .tuple(fc.oneof(...families.map((family) => RULE_FAMILIES[family])), anyGridSuffix)
    .map(([rule, suffix]) => parseWorld(rule + suffix))
    .chain((world) =>
      fc
        .tuple(anyCells(world.rule.states), anyPlace, anyPlace, fc.bigInt(0n, 2n ** 70n), notes)
        .map(([cells, x, y, generation, rest]) => ({
          ...world,
          ...rest,
          generation,
          cells: world.grid ? crop(cells, gridRect(world.grid)) : translate(cells, x, y),
        })),
    )
}

/** `bytes` after a few random changes: bytes replaced, inserted and removed, and the end cut off. */
export function mutationsOf(bytes) {
  const symbol = fc.oneof(fc.nat(255), fc.constantFrom(...new TextEncoder().encode('0999$!#bo.*O\n -x=:pA')))
  const change = fc.tuple(fc.nat(bytes.length), fc.nat(3), fc.array(symbol, { maxLength: 6 }))
  return fc
    .tuple(fc.array(change, { minLength: 1, maxLength: 4 }), fc.nat(bytes.length * 4))
    .map(([changes, end]) => {
      const mutant = [...bytes]
      for (const [at, removed, added] of changes) mutant.splice(at, removed, ...added)
      return Uint8Array.from(mutant.slice(0, end))
    })
}

/** The options of `parse` that a case's flags stand for. */
const optionsFor = ({ flags = [] }) => (flags[0] === '--rule' ? { rule: flags[1] } : {})

export const readCase = async (path, expected) =>
  unwrapPattern(await parse(fixture(path), optionsFor(expected)))
