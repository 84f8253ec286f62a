import { computed, effect } from '@preact/signals-core'
import type { Lamp, Switch } from '../../core/notes.ts'
import { bitsOf, MAX_TABLE_LAMPS, type TruthTable } from '../../session/circuit-watcher.ts'
import { flipSwitch } from '../../session/switches.ts'
import { button, el } from '../kit/dom.ts'
import type { NotesState } from './state.ts'

/** With more switches than this, the table has only the rows that have been tried. */
const MAX_LISTED_SWITCHES = 3

function settingsToList(switchCount: number, table: TruthTable, current: string): string[] {
  return switchCount > MAX_LISTED_SWITCHES
    ? [...new Set([...table.keys(), current])].sort()
    : Array.from({ length: 2 ** switchCount }, (_, i) => i.toString(2).padStart(switchCount, '0'))
}

/** A board's switches and lamps, and their truth table. */
export function createCircuitPanel({ app, notes, circuit }: NotesState): HTMLElement {
  const { session } = app
  const [switches, allLamps] = [computed(() => notes.value.switches), computed(() => notes.value.lamps)]
  const lamps = computed(() => allLamps.value.slice(0, MAX_TABLE_LAMPS))
  const setting = computed(() =>
    circuit.reading.value ? bitsOf(circuit.reading.value, switches.value) : '0'.repeat(switches.value.length),
  )
  const [chips, head, body] = [el('div', { className: 'chips' }), el('tr'), el('tbody')]
  const scroller = el(
    'div',
    { className: 'truth', tabIndex: 0, role: 'group', ariaLabel: 'Truth table' },
    el('table', {}, el('thead', {}, head), body),
  )
  const showAnswer = (): Promise<void> =>
    session.dispatch(() => {
      const answerAt = circuit.reading.value?.answerAt ?? 0n
      return answerAt > session.generation ? { type: 'seek', generation: answerAt } : null
    })
  const skip = button('Skip to the answer', () => app.attempt(showAnswer), 'filled')
  const element = el('div', { className: 'circuit' }, el('div', {}, chips, skip), scroller)

  effect(() => {
    element.hidden = switches.value.length === 0
    scroller.hidden = skip.hidden = lamps.value.length === 0
    chips.replaceChildren(
      ...switches.value.map((each) =>
        Object.assign(
          button(each.name, () => app.attempt(() => flipSwitch(session, each))),
          { role: 'switch' },
        ),
      ),
    )
    head.replaceChildren(
      ...switches.value.map(({ name }) => el('th', { scope: 'col' }, name)),
      ...lamps.value.map(({ name }) =>
        el('th', { scope: 'col', className: 'output' }, el('i', { role: 'img' }), name),
      ),
    )
  })
  effect(() => {
    const [reading, lights] = [circuit.reading.value, head.querySelectorAll('i')]
    const isOn = (note: Switch | Lamp): boolean => reading?.isOn.get(note) === true
    switches.value.forEach((each, i) => chips.children[i]?.setAttribute('aria-checked', String(isOn(each))))
    lamps.value.forEach((each, i) => {
      lights[i]?.classList.toggle('lit', isOn(each))
      lights[i]?.setAttribute('aria-label', isOn(each) ? 'Lit:' : 'Dark:')
    })
    skip.ariaDisabled = reading && reading.answerAt > reading.moment.generation ? null : 'true'
  })
  effect(() => {
    const [table, current, inputs] = [circuit.table.value, setting.value, switches.value.length]
    const rows = settingsToList(inputs, table, current).map((bits) => {
      const texts = Array.from(bits + (table.get(bits) ?? '?'.repeat(lamps.value.length)))
      const cells = texts.map((text, i) => el('td', { className: i < inputs ? '' : 'output' }, text))
      return el('tr', { ariaCurrent: String(bits === current) }, ...cells)
    })
    body.replaceChildren(...rows)
    const row = rows.find(({ ariaCurrent }) => ariaCurrent === 'true')
    if (row) scroller.scrollTop = row.offsetTop - scroller.clientHeight / 2
  })
  return element
}
