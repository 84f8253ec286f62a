// Plain versions of what the machines work out, and ways to read a machine from its cells.
import fc from 'fast-check'
import { getCell } from '../../src/core/bitmap.ts'
import { measure, toBitmap } from '../../src/core/cells.ts'
import { gridRect } from '../../src/core/grid.ts'
import { advanceTo } from '../../src/core/engine.ts'
import { rect } from '../../src/core/rect.ts'
import { crop } from '../../src/core/reshape.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { HashLifeEngine } from '../../src/engines/hashlife/hashlife-engine.ts'
import { stepGrid } from '../../src/engines/reference/step.ts'

import { picture } from './cells.ts'

/** Loads a machine, and returns a function that gives its cells at each later generation. */
export async function running({ pattern }) {
  const engine = new HashLifeEngine(pattern)
  await engine.load(pattern)
  return async (generation) => {
    await advanceTo(engine, await engine.advance(0n, 0), BigInt(generation))
    return (await engine.read()).cells
  }
}

export const isLit = (cells, { x, y, width, height }) =>
  measure(crop(cells, rect(x, y, width, height))).population > 0n

export const litProbes = (cells, probes) =>
  Object.keys(probes)
    .filter((name) => isLit(cells, probes[name]))
    .sort()

const INPUTS = ['a', 'b', 'c', 'd']
const OPERATORS = { and: (a, b) => a && b, or: (a, b) => a || b, xor: (a, b) => a !== b }

/** The text of an expression, and a function that evaluates it. */
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3, depthSize: 'xlarge' },
    fc.constantFrom(...INPUTS).map((name) => ({ text: name, value: (inputs) => inputs[name] })),
    tie('expression').map((a) => ({ text: `not ${a.text}`, value: (inputs) => !a.value(inputs) })),
    {
      weight: 5,
      arbitrary: fc
        .tuple(tie('expression'), fc.constantFrom(...Object.keys(OPERATORS)), tie('expression'))
        .map(([a, operator, b]) => ({
          text: `(${a.text} ${operator} ${b.text})`,
          value: (inputs) => OPERATORS[operator](a.value(inputs), b.value(inputs)),
        })),
    },
  ),
}))

export const anyFormula = fc.array(expression, { minLength: 1, maxLength: 3 }).map((outputs) => {
  const text = outputs.map((output, i) => `out${i} = ${output.text}`).join('; ')
  return {
    text,
    inputs: INPUTS.filter((name) => text.split(/\W+/).includes(name)),
    lit: (inputs) => outputs.flatMap((output, i) => (output.value(inputs) ? `out${i}` : [])),
  }
})

export const anyTuringSpec = (maxStates, maxTape) =>
  fc
    .tuple(fc.integer({ min: 1, max: maxStates }), fc.integer({ min: 1, max: maxTape }))
    .chain(([n, length]) => {
      const state = fc.constantFrom(...'ABCDE'.slice(0, n).repeat(3).split(''), 'Z')
      const moving = fc
        .tuple(fc.constantFrom('0', '1'), fc.constantFrom('L', 'R'), state)
        .map((t) => t.join(''))
      const triple = fc.oneof({ weight: 12, arbitrary: moving }, fc.constant('---'))
      const exactly = (each, count) => fc.array(each, { minLength: count, maxLength: count })
      return fc.record({
        table: exactly(exactly(triple, 2), n).map((states) => states.map((pair) => pair.join('')).join('_')),
        tape: exactly(fc.constantFrom('0', '1'), length).map((cells) => cells.join('')),
        head: fc.integer({ min: 0, max: length - 1 }),
      })
    })

/** The probes that should be lit after 0, 1, 2, … steps. */
export function* plainTuring({ table, tape: text, head }) {
  const tape = text.split('')
  for (let state = 'A'; ;) {
    const marks = tape.flatMap((cell, i) => (cell === '1' ? `tape${i}` : []))
    yield [...marks, `head${head}`, state === 'Z' ? 'halted' : `state${state}`].map(String).sort()
    if (state === 'Z') continue
    const [write, move, next] = table.split('_')['ABCDE'.indexOf(state)].slice(3 * tape[head])
    const to = head + (move === 'L' ? -1 : 1)
    const isOnTape = write !== '-' && to >= 0 && to < tape.length
    if (write !== '-') tape[head] = write
    ;[state, head] = isOnTape ? [next, to] : ['Z', head]
  }
}

/** A pattern from rows such as `['.O', 'OO']`, which fill a board. */
export function boardPattern(ruleText, rows, edges = 'P') {
  const world = parseWorld(`${ruleText}:${edges}${rows[0].length},${rows.length}`)
  const { x, y } = gridRect(world.grid)
  return { ...world, generation: 0n, cells: picture(rows, x, y) }
}

export const anyRows = (width, height) =>
  fc.array(fc.stringMatching(new RegExp(`^[.O]{${width}}$`)), { minLength: height, maxLength: height })

const rowsFrom = (width, height, isAlive) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (isAlive(x, y) ? 'O' : '.')).join(''),
  )

/** The reference engine's rows after 0, 1, 2, … generations, with dead cells all round. */
export function* plainGenerations(ruleText, rows) {
  const { rule, grid, cells } = boardPattern(ruleText, rows)
  const board = toBitmap(cells, gridRect(grid))
  for (; ; stepGrid(rule, grid, board))
    yield rowsFrom(board.width, board.height, (x, y) => getCell(board, x, y))
}

export function metaRows(cells, { side, x, y, probe }, { width, height }) {
  return rowsFrom(width, height, (i, j) =>
    isLit(cells, { ...probe, x: x + i * side + probe.x, y: y + j * side + probe.y }),
  )
}
