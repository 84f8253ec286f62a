// Reads the files of Mirek Wójtowicz's MCell, and places their cells as Golly does.
import { measure } from '../../core/cells.ts'
import { gridRect } from '../../core/grid.ts'
import type { Pattern } from '../../core/pattern.ts'
import { maxBig } from '../../core/rect.ts'
import { LIFE } from '../../core/rule.ts'
import { type Line, linesOf, nameSymbol } from '../files/text.ts'
import { MAX_RLE_SIDE } from '../limits.ts'
import type { Draft } from './draft.ts'
import { STATE_LETTERS } from './rle.ts'

/** MCell's other games spell their rules in ways of their own. A `#GOLLY` line gives such a file a rule by name. */
const GAMES = /^(life|generations|larger than life)$/i

export function parseMcell(draft: Draft, start: number): Pattern {
  const fields = new Map<string, Line>()
  const rows: Line[] = []
  for (const line of linesOf(draft.text, start)) {
    const [, tag = '', text = ''] = /^#([A-Z]+)(?:\s+(.*))?$/.exec(line.text) ?? []
    if (tag === 'L') rows.push({ ...line, text, offset: line.offset + line.text.length - text.length })
    else if (tag === 'D') draft.addComment(text)
    else if (!fields.has(tag)) fields.set(tag, { ...line, text })
  }
  const [game, named] = [fields.get('GAME'), fields.get('GOLLY')]
  if (game && !named && !GAMES.test(game.text))
    draft.fail(game.offset, 'names an MCell game other than Life, Generations and Larger than Life')
  const rule = named ?? fields.get('RULE')
  const board = fields.get('BOARD')?.text.replace(/x/i, ',')
  const suffix = board ? `:${fields.get('WRAP')?.text === '1' ? 'T' : 'P'}${board}` : ''
  draft.setRule((rule?.text ?? LIFE.name) + suffix, rule?.offset ?? start)

  readCells(draft, rows)
  draft.requireCells(start)
  const cells = draft.buildRuns()
  const [{ grid }, { bounds }] = [draft.world, measure(cells)]
  if (grid && bounds) {
    const { x, y, width, height } = gridRect(grid)
    draft.position = [
      x + maxBig(0n, (width + 1n - bounds.width) / 2n),
      y + maxBig(0n, (height + 1n - bounds.height) / 2n),
    ]
  }
  return draft.finish(cells)
}

/** As in RLE, but a letter from a to j adds 24 states, and a state that the rule lacks is state 1. */
function readCells(draft: Draft, rows: readonly Line[]): void {
  let [x, y, count, prefix] = [0, 0, 0, 0]
  for (const { text, offset } of rows) {
    for (let i = 0; i < text.length; i++) {
      const symbol = text[i]
      if (symbol >= '0' && symbol <= '9') count = count * 10 + Number(symbol)
      else if (symbol >= 'a' && symbol <= 'j') prefix = symbol.charCodeAt(0) - 96
      else if (symbol !== ' ') {
        const length = count || 1
        if (length > MAX_RLE_SIDE) draft.tooLarge(offset, 'a run count is over the limit of 2^48')
        if (symbol >= 'A' && symbol <= 'X') {
          const state = prefix * STATE_LETTERS + symbol.charCodeAt(0) - 64
          draft.addRun(x, y, length, state < draft.writtenStates ? draft.stateFor(state, offset) : 1, offset)
        } else if (symbol !== '.' && symbol !== '$')
          draft.fail(offset, `has ${nameSymbol(text, i)} among the cells, where MCell has ., A to X and $`)
        x = symbol === '$' ? 0 : x + length
        if (symbol === '$') y += length
        count = prefix = 0
      }
    }
  }
}
