import { computed } from '@preact/signals-core'
import type { Rule } from '../../core/rule.ts'
import { neighbourCounts, withCountToggled } from '../../core/rules/life-like.ts'
import { Session } from '../../session/session.ts'
import { el } from '../kit/dom.ts'

const LABELS = { birth: 'Born with', survival: 'Survives with' }
const NOTES = {
  'life-like': 'This rule also depends on how the neighbours are arranged.',
  larger: 'R is how far a cell sees. It survives with the counts after S, and is born with those after B.',
  table: 'This rule is a table of what each state does.',
}

/** A row of neighbour counts to switch on and off for birth, and one for survival. */
export function createRuleToggles(
  session: Session,
  choose: (toggle: (rule: Rule) => string) => void,
): HTMLElement {
  const rows = el('div', { className: 'toggles' })
  computed(() => session.world.rule).subscribe((rule) => {
    const counts = rule.family === 'life-like' && neighbourCounts(rule)
    if (!counts) return rows.replaceChildren(el('p', { className: 'note' }, NOTES[rule.family]))
    const focused = rows.querySelector(':focus')?.ariaLabel
    rows.replaceChildren(
      ...(['birth', 'survival'] as const).flatMap((list) => {
        const buttons = counts[list].map((on, count) =>
          el(
            'button',
            {
              ariaLabel: `${LABELS[list]} ${count}`,
              ariaPressed: String(on),
              onclick: () =>
                choose((now) => (now.family === 'life-like' ? withCountToggled(now, list, count) : now.name)),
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
  })
  return rows
}
