import { effect } from '@preact/signals-core'
import { type Job, Jobs } from '../../session/jobs.ts'
import { button, el } from '../kit/dom.ts'

/** Work that ends sooner than this is never shown. */
const SHOW_AFTER_MS = 400

/** A progress bar and a Cancel button for each kind of long job. */
export function createJobList({ active }: Jobs): HTMLElement {
  const list = el('div', { className: 'notices' })
  const rows = new Map<string, { row: HTMLElement; bar: HTMLProgressElement }>()
  const named = (name: string): Job[] => active.value.filter(({ label }) => label === name)
  let timer: ReturnType<typeof setTimeout> | undefined

  const addRow = (label: string): void => {
    const bar = el('progress', { ariaLabel: label })
    const cancel = button('Cancel', () => named(label).forEach((job) => job.cancel()), 'filled')
    const row = el('div', { className: 'notice glass' }, el('span', {}, `${label}…`), bar, cancel)
    rows.set(label, { row: list.appendChild(row), bar })
  }
  const render = (): void => {
    const jobs = active.value
    for (const { label, startMs } of jobs) {
      if (!rows.has(label) && performance.now() - startMs >= SHOW_AFTER_MS) addRow(label)
    }
    for (const [label, { row, bar }] of rows) {
      const [job] = named(label)
      // A bar with no value animates, which would keep a software renderer busy.
      if (job) bar.value = job.share ?? 1 - 1 / (1 + (performance.now() - job.startMs) / 3000)
      else if (rows.delete(label)) row.remove()
    }
    clearTimeout(timer)
    if (jobs.length > 0) timer = setTimeout(render, SHOW_AFTER_MS + 50)
  }
  effect(render)
  return list
}
