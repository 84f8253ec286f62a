// apgcodes, in extended Wechsler format: strips five cells tall, with one character for each column.
import { measure } from '../../core/cells.ts'
import { InputError, quote } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { builtInRule } from '../rules/built-in.ts'
import { Draft } from './draft.ts'

const STRIP_HEIGHT = 5

/** A line that is an apgcode, or the address of one's page on Catagolue, which ends in its rule. */
export const APGCODE_LINE = /^(?:\S{0,80}\/object\/)?((?:x[spq]\d+|yl\d+|ov|zz)_[^\s/]*)(?:\/([^\s/]*)\/?)?$/

/** Reads a code such as `xq4_153`, with the top-left corner of its picture at the origin. */
export function parseApgcode(line: string): Pattern {
  const [, code = line, rule] = APGCODE_LINE.exec(line) ?? []
  const fail = (reason: string): never => {
    throw new InputError(`The apgcode ${quote(code)} ${reason}.`)
  }
  if (/^(yl|ov_|zz_)/.test(code)) fail('names a kind of object and holds no cells')
  const [, kind, count, columns] =
    /^x([spq])(\d+)_([\da-z]+)$/.exec(code) ?? fail('is not valid: write it like xq4_153')
  const draft = new Draft(line, { findRule: builtInRule })
  if (rule) draft.setRule(rule, 0)
  if (draft.world.rule.states > 2) fail('is for a Generations rule, and Simmer reads only two-state codes')
  for (let i = 0, x = 0, top = 0; i < columns.length; i++) {
    const symbol = columns[i]
    if (symbol === 'w' || symbol === 'x') x += symbol === 'w' ? 2 : 3
    else if (symbol === 'y') x += 4 + parseInt(columns[++i] ?? fail('is cut short after a "y"'), 36)
    else if (symbol === 'z') [x, top] = [0, top + STRIP_HEIGHT]
    else {
      for (let bits = parseInt(symbol, 32), y = top; bits !== 0; bits >>= 1, y++) {
        if (bits & 1) draft.addRun(x, y, 1, 1, 0)
      }
      x++
    }
  }
  draft.name = code
  const pattern = draft.finish()
  const { population } = measure(pattern.cells)
  if (kind === 's' && Number(population) !== Number(count))
    fail(`is cut short or mistyped: it holds ${population} cells, and its prefix says otherwise`)
  return pattern
}
