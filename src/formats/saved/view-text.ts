// A view as text: the x and y of its middle, and then its size in cells or its scale, as in 10,-20.5,320x200 or 10,-20.5,4.
import { InputError, quote } from '../../core/errors.ts'
import type { View } from '../../document/view.ts'

/** The middle is kept to this many decimal places of a cell. */
const PLACES = 4
const UNIT = 10n ** BigInt(PLACES)
const FORM = /^(-?\d{1,310}(?:\.\d*)?), *(-?\d{1,310}(?:\.\d*)?), *([\d.e+-]+)(?:[x×]([\d.e+-]+))?$/

export function spellView(view: View): string {
  const spell = (cell: bigint, fraction: number): string => {
    const units = cell * UNIT + BigInt(Math.round(fraction * Number(UNIT)))
    const size = units < 0n ? -units : units
    const decimals = `.${String(size % UNIT).padStart(PLACES, '0')}`.replace(/\.?0*$/, '')
    return `${units < 0n ? '-' : ''}${size / UNIT}${decimals}`
  }
  const extent = 'zoom' in view ? [view.zoom] : [view.width, view.height]
  return `${spell(view.x, view.fractionX)},${spell(view.y, view.fractionY)},${extent.map((each) => Number(each.toPrecision(8))).join('x')}`
}

export function parseView(value: unknown): View {
  const match = FORM.exec(String(value).trim())
  const [width, height = width] = match?.slice(3).filter(Boolean).map(Number) ?? []
  if (!match || ![width, height].every((each) => each > 0 && each < Infinity))
    throw new InputError(
      `The view value ${quote(String(value))} is not valid: it must be a middle and a size, such as 10,-20.5,320x200, or x,y,zoom.`,
    )
  const [[x, fractionX], [y, fractionY]] = [match[1], match[2]].map((coordinate): [bigint, number] => {
    const [whole, decimals = ''] = coordinate.split('.')
    const units = BigInt(whole + decimals.padEnd(PLACES, '0').slice(0, PLACES))
    const rest = ((units % UNIT) + UNIT) % UNIT
    return [(units - rest) / UNIT, Number(rest) / Number(UNIT)]
  })
  return { x, y, fractionX, fractionY, ...(match[4] ? { width, height } : { zoom: width }) }
}
