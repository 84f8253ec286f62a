import { benchmarkDevice, type BenchmarkReport } from '../../view/benchmark.ts'
import { button, el, note, row } from '../kit/dom.ts'
import { copyToClipboard } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'

const billions = (rate: number): string =>
  `${Number((rate / 1e9).toPrecision(3)).toLocaleString('en-US')} billion`

function describe({ renderer, rows }: BenchmarkReport): string {
  const lines = rows.map(({ side, kernel, simmer, plain, matchesCpu }) =>
    [
      `${side}×${side} (${kernel})`,
      `  Simmer: ${billions(simmer)} cell updates a second`,
      `  Plain shader: ${billions(plain)}`,
      `  ${Math.round(simmer / plain)}× as fast, and ${matchesCpu ? 'the same cells as the CPU' : 'NOT THE SAME CELLS AS THE CPU'}`,
    ].join('\n'),
  )
  return [renderer, ...lines, navigator.userAgent].join('\n\n')
}

export function create(app: App): Feature {
  const report = el('p', { className: 'comments', role: 'status' })
  const copy = button(
    'Copy report',
    () =>
      app.attempt(() =>
        copyToClipboard('text/plain', Promise.resolve(report.textContent)).then(() =>
          app.notices.show('The report is copied.'),
        ),
      ),
    'filled',
  )
  const run = async (): Promise<void> => {
    start.disabled = true
    report.textContent = describe(await benchmarkDevice(app.viewer).finally(() => (start.disabled = false)))
    copy.hidden = false
  }
  const start = button('Benchmark this device', () => app.attempt(run), 'primary')
  copy.hidden = true
  const about = note(
    'Finds the fastest kernel for this device, times it beside the usual one-cell-a-pixel shader, and checks its cells against the CPU. The board waits meanwhile.',
  )
  return { element: el('div', {}, about, row(start, copy), report) }
}
