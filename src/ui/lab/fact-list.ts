import { el } from '../kit/dom.ts'

export function factList(facts: readonly (readonly [label: string, value: Node | string])[]): HTMLElement {
  return el(
    'dl',
    { className: 'facts' },
    ...facts.flatMap(([label, value]) => [el('dt', {}, label), el('dd', {}, value)]),
  )
}
