import type GUI from 'lil-gui'
import { neighbourCounts, type Rule, withCountToggled } from '../../core/rule.ts'
import type { Choice } from '../../player/player.ts'
import { el } from '../kit/dom.ts'

const LABELS = { birth: 'Born with', survival: 'Survives with' }

/** A row of neighbour counts to switch on and off for birth, and one for survival. Returns their updater. */
export function addRuleToggles(gui: GUI, choose: (choice: Choice) => void): (rule: Rule) => void {
  const rows = el('div', { className: 'toggles' })
  gui.$children.append(rows)
  let shown = ''

  return (rule) => {
    if (rule.name === shown) return
    shown = rule.name
    const counts = neighbourCounts(rule)
    if (!counts)
      return rows.replaceChildren(
        el('p', { className: 'note' }, 'This rule also depends on how the neighbours are arranged.'),
      )
    const focused = rows.querySelector(':focus')?.ariaLabel
    rows.replaceChildren(
      ...(['birth', 'survival'] as const).flatMap((list) => {
        const buttons = counts[list].map((on, count) =>
          el(
            'button',
            {
              ariaLabel: `${LABELS[list]} ${count}`,
              ariaPressed: String(on),
              onclick: () => choose((settings) => ({ rule: withCountToggled(settings.rule, list, count) })),
            },
            String(count),
          ),
        )
        return [
          el('p', { className: 'note' }, `${LABELS[list]} this many neighbours`),
          el('div', {}, ...buttons),
        ]
      }),
    )
    for (const each of rows.querySelectorAll('button')) if (each.ariaLabel === focused) each.focus()
  }
}
