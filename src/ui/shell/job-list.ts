import type { Job, Jobs } from '../../player/jobs.ts'
import { button, el } from '../kit/dom.ts'

/** Work that ends sooner than this is never shown. */
const SHOW_AFTER_MS = 400

/** A progress bar and a Cancel button for each long job. */
export function createJobList(jobs: Jobs): HTMLElement {
  const list = el('div', { className: 'notices' })
  const rows = new Map<Job, { row: HTMLElement; bar: HTMLProgressElement }>()
  let timer: ReturnType<typeof setTimeout> | undefined

  const render = (): void => {
    for (const [job, { row }] of rows) if (!jobs.active.has(job) && rows.delete(job)) row.remove()
    for (const job of jobs.active) {
      if (performance.now() - job.startMs < SHOW_AFTER_MS) continue
      if (!rows.has(job)) {
        const bar = el('progress', { ariaLabel: job.label })
        const row = el(
          'div',
          { className: 'notice glass' },
          el('span', {}, `${job.label}…`),
          bar,
          button('Cancel', () => job.cancel(), 'filled'),
        )
        rows.set(job, { row: list.appendChild(row), bar })
      }
      // A bar with no value animates, which would keep a software renderer busy.
      rows.get(job)!.bar.value = job.share ?? 1 - 1 / (1 + (performance.now() - job.startMs) / 3000)
    }
    clearTimeout(timer)
    if (jobs.active.size > 0) timer = setTimeout(render, SHOW_AFTER_MS + 50)
  }
  jobs.changed.listen(render)
  return list
}
