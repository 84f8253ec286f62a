import type { ObjectKind } from '../../analysis/census/report.ts'
import type { Cells } from '../../core/cells.ts'
import { formatCount } from '../../core/numbers.ts'
import { el } from '../kit/dom.ts'
import { thumbnail } from '../kit/silhouette.ts'

export interface Described {
  readonly apgcode: string
  readonly name: string | null
  readonly kind: ObjectKind | 'puffer'
  readonly period: number
  readonly cells: Cells
}

export const nameOf = ({ name, kind }: Described): string => name ?? `Unnamed ${kind}`

/** A button that shows one kind of object, with its count and a remark on that. */
export function findRow(
  object: Described,
  count: number,
  remark: string,
  onclick: () => void,
): HTMLButtonElement {
  const { kind, period, apgcode, cells } = object
  return el(
    'button',
    { type: 'button', className: 'find', onclick },
    thumbnail(cells),
    el(
      'span',
      {},
      el('b', {}, nameOf(object)),
      el('small', {}, kind === 'still life' || kind === 'puffer' ? kind : `${kind}, period ${period}`),
      el('code', { title: apgcode }, apgcode),
    ),
    el('span', { className: 'figures' }, el('b', {}, formatCount(count)), el('small', {}, remark)),
  )
}
