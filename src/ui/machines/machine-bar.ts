// A Turing machine's tape, head, state and table, as its probes show them.
import { computed, effect, signal } from '@preact/signals-core'
import { readTuring, type TuringReading, turingTableOf } from '../../machines/turing-reading.ts'
import { spellTable, spellTransition, STATE_NAMES, type TuringTable } from '../../machines/turing-table.ts'
import { watch } from '../../session/watch.ts'
import { goTo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { commandButton } from '../kit/command.ts'
import { addStyles, el, setText } from '../kit/dom.ts'
import { notesStateOf } from '../notes/state.ts'
import { createTour } from '../notes/tour.ts'
import styles from './machines.css?inline'

function tableRows(table: TuringTable, reading: TuringReading | null): HTMLElement[] {
  const heads = table.map((_, state) => el('th', { scope: 'col' }, STATE_NAMES[state]))
  const rows = [0, 1].map((read) => {
    const isCurrent = (state: number): boolean =>
      reading?.state === state && reading.tape[reading.head] === String(read)
    const cells = table.map((pair, state) =>
      el('td', { ariaCurrent: String(isCurrent(state)) }, spellTransition(pair[read])),
    )
    return el('tr', {}, el('th', { scope: 'row' }, `On ${read}`), ...cells)
  })
  return [el('tr', {}, el('th', { scope: 'col' }, 'State'), ...heads), ...rows]
}

function describe(table: TuringTable, { tape, head, state }: TuringReading): string {
  if (state === null || !table[state]) return 'It has halted.'
  const [transition, seen] = [
    table[state][Number(tape[head])],
    `State ${STATE_NAMES[state]} reads ${tape[head]}`,
  ]
  if (!transition) return `${seen}: halt.`
  const { writes, moves, next } = transition
  return `${seen}: write ${writes}, move ${moves < 0 ? 'left' : 'right'}, ${next === null ? 'halt' : `go to ${STATE_NAMES[next]}`}.`
}

export function create(app: App): Feature {
  addStyles(app.root, 'machines', styles)
  const [{ session }, state] = [app, notesStateOf(app)]
  const table = computed(() => turingTableOf(session.timeline))
  const period = computed(() => BigInt(state.notes.value.delay ?? 1))
  /** As JSON, so that the same reading again changes nothing. */
  const latest = signal('null')
  const reading = computed(() => JSON.parse(latest.value) as TuringReading | null)
  watch(
    () => session.timeline.origin,
    () => {
      latest.value = 'null'
      if (!table.value && app.guides.current === 'machine') app.guides.close()
    },
  )
  effect(() => {
    const [{ lamps }, isOn] = [state.notes.value, state.circuit.reading.value?.isOn]
    const isRead = table.value && lamps.every((lamp) => isOn?.has(lamp))
    const now = isRead && readTuring(new Map(lamps.map((lamp) => [lamp.name, isOn!.get(lamp)!])))
    if (now) latest.value = JSON.stringify(now)
  })

  const [tape, rows, words] = [
    el('div', { className: 'tape', role: 'img' }),
    el('table', { ariaLabel: 'What each state does' }),
    el('p'),
  ]
  effect(() => {
    const [now, transitions] = [reading.value, table.value ?? []]
    const cells = Array.from(now?.tape ?? '', (symbol, i) => {
      const cell = el('span', { className: symbol === '1' ? 'marked' : '' }, symbol)
      if (i === now!.head) cell.dataset.head = STATE_NAMES[now!.state ?? -1] ?? '■'
      return cell
    })
    tape.replaceChildren(...cells)
    tape.ariaLabel = now ? `Tape ${now.tape}, with the head on cell ${now.head}` : 'Tape'
    rows.replaceChildren(...tableRows(transitions, now))
    setText(words, now && table.value ? describe(transitions, now) : '')
  })

  const step = (): void =>
    app.attempt(() => goTo(app, (session.destination.generation / period.value + 1n) * period.value))
  const edit = async (): Promise<void> => {
    const [{ tape: cells, head }, text] = [reading.value ?? {}, spellTable(table.value!)]
    ;(await app.sheets.open('machines')).editTuring({ table: text, tape: cells, head })
  }
  const { sentence, buttons } = createTour(state, 'How it works')
  buttons.prepend(el('button', { type: 'button', className: 'filled', onclick: step }, 'One step'))
  return {
    element: el(
      'div',
      { className: 'notes-bar machine-bar glass', role: 'group', ariaLabel: 'Turing machine' },
      el(
        'div',
        {},
        tape,
        el('div', { className: 'rules' }, rows, words),
        sentence,
        el(
          'div',
          { className: 'foot' },
          buttons,
          commandButton({ label: 'Edit the table and tape', icon: 'pencil' }, () => app.attempt(edit)),
          commandButton({ label: 'Close the machine’s panel', icon: 'close' }, () => app.guides.close()),
        ),
      ),
    ),
  }
}
