import type { Pattern } from '../../core/pattern.ts'
import { patternFor } from '../../library/entry.ts'
import { PARTS } from '../../library/parts.ts'
import { el, once } from '../kit/dom.ts'
import { thumbnail } from '../kit/silhouette.ts'

const SLOTS = 4
const FIRST = ['Gosper glider gun', 'Eater 1', 'Snark']

/** A button that shows a part, and picks it up. */
export function partButton(part: Pattern, take: () => void): HTMLButtonElement {
  const name = part.name ?? 'Pasted cells'
  const properties = {
    type: 'button',
    className: 'part',
    title: name,
    ariaLabel: `Take ${name}`,
    onclick: take,
  } as const
  return once(el('button', properties, thumbnail(part.cells)))
}

/** The parts that were used last, to use again with one tap. */
export class Tray {
  readonly element = el('span', { className: 'tray', role: 'group', ariaLabel: 'Recent parts' })

  constructor(private readonly take: (part: Pattern) => void) {
    for (const name of FIRST.toReversed()) this.add(patternFor(PARTS.find((entry) => entry.name === name)!))
  }

  /** It goes first, in place of any other of its name. */
  add(part: Pattern): void {
    const added = partButton(part, () => this.take(part))
    const others = [...this.element.children].filter(({ ariaLabel }) => ariaLabel !== added.ariaLabel)
    this.element.replaceChildren(added, ...others.slice(0, SLOTS - 1))
  }
}
