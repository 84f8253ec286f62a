// Short ways to write the library's notes.
import type { Label, Stop, Switch } from '../core/notes.ts'
import type { Rect } from '../core/rect.ts'

export const label = (x: number, y: number, text: string): Label => ({ x: BigInt(x), y: BigInt(y), text })

export const stop = (box: Rect, generation: number, text: string): Stop => ({
  box,
  generation: BigInt(generation),
  text,
})

/** An eater, drawn as rows, that holds a gun's stream off. It can come or go whenever the gun is as it began. */
export function eaterSwitch(
  name: string,
  rows: readonly string[],
  x: number,
  y: number,
  period: number,
): Switch {
  const cells = rows.flatMap((row, j) =>
    [...row.matchAll(/O/g)].map(({ index }) => ({ x: BigInt(x + index), y: BigInt(y + j) })),
  )
  return { name, cells, isOnWhenPlaced: false, period, phase: 0 }
}

/** For a Gosper gun at (x, y). Its gliders are so close that this is the one place where an eater fits between them at that moment. */
export function gosperSwitch(name: string, x: number, y: number): Switch {
  return eaterSwitch(name, ['OO..', 'O...', '.OOO', '...O'], x + 31, y + 18, 30)
}
