import { computed, effect } from '@preact/signals-core'
import { bitsOf, MAX_TABLE_LAMPS, type TruthTable } from '../../session/circuit-watcher.ts'
import { flipSwitch } from '../../session/switches.ts'
import { button, el, note, setText } from '../kit/dom.ts'
import { formatLarge } from '../kit/format.ts'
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
  const [chips, status, rows] = [el('div', { className: 'chips' }), note(), el('table')]
  const scroller = el(
    'div',
    { className: 'truth', tabIndex: 0, role: 'group', ariaLabel: 'Truth table' },
    rows,
  )
  const showAnswer = (): Promise<void> =>
    session.dispatch(() => {
      const answerAt = circuit.reading.value?.answerAt ?? 0n
      return answerAt > session.generation ? { type: 'seek', generation: answerAt } : null
    })
  const skip = button('Skip to the answer', () => app.attempt(showAnswer), 'filled')
  const element = el(
    'div',
    { className: 'circuit' },
    el('div', {}, chips, el('div', { className: 'waiting' }, skip, status)),
    scroller,
  )

  effect(() => {
    element.hidden = switches.value.length === 0
    scroller.hidden = lamps.value.length === 0
    chips.replaceChildren(
      ...switches.value.map((each) => {
        const chip = button(each.name, () => app.attempt(() => flipSwitch(session, each)))
        return Object.assign(chip, { role: 'switch' })
      }),
      ...lamps.value.map(({ name }) => el('span', { className: 'lamp', role: 'img' }, name)),
    )
  })
  effect(() => {
    const reading = circuit.reading.value
    for (const [i, each] of [...switches.value, ...lamps.value].entries()) {
      const [chip, isOn] = [chips.children[i], reading?.isOn.get(each) === true]
      if (!chip) continue
      if ('cells' in each) chip.ariaChecked = String(isOn)
      else chip.ariaLabel = `${each.name}: ${chip.classList.toggle('lit', isOn) ? 'lit' : 'dark'}`
    }
    const left = reading && lamps.value.length > 0 ? reading.answerAt - reading.moment.generation : 0n
    skip.ariaDisabled = left > 0n ? null : 'true'
    setText(status, left > 0n ? `${formatLarge(left)} generations to go` : 'Tap a switch.')
  })
  effect(() => {
    const [table, current, inputs] = [circuit.table.value, setting.value, switches.value.length]
    const cell = (tag: 'th' | 'td', text: string, column: number): HTMLElement =>
      el(tag, { className: column < inputs ? '' : text === '1' ? 'output lit' : 'output' }, text)
    const body = settingsToList(inputs, table, current).map((bits) => {
      const texts = Array.from(bits + (table.get(bits) ?? '?'.repeat(lamps.value.length)))
      return el(
        'tr',
        { ariaCurrent: String(bits === current) },
        ...texts.map((text, i) => cell('td', text, i)),
      )
    })
    const names = [...switches.value, ...lamps.value].map(({ name }, i) => cell('th', name, i))
    rows.replaceChildren(el('thead', {}, el('tr', {}, ...names)), el('tbody', {}, ...body))
    const row = body.find(({ ariaCurrent }) => ariaCurrent === 'true')
    if (row) scroller.scrollTop = row.offsetTop - scroller.clientHeight / 2
  })
  return element
}
