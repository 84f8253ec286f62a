import { advanceTo, type Engine } from '../core/engine.ts'
import { formatCount } from '../core/numbers.ts'

const REDRAW_MS = 100
const CLEAR_LINE = '\r\x1b[K'

/** Says that `done` of `total` steps are finished. With no total, there is no share and no estimate. */
export type ReportProgress = (done: number | bigint, total?: number | bigint) => void

/**
 * Does `work` under a line such as "Generation 500 of 2,000 (25%), 3 s left", and erases the line afterwards.
 * The line appears only if stderr is a terminal, and only once the work has taken a moment.
 */
export async function withProgress<T>(
  label: string,
  work: (report: ReportProgress) => Promise<T>,
): Promise<T> {
  const { stderr } = process
  if (!stderr.isTTY || process.env.TERM === 'dumb') return work(() => {})
  const startMs = performance.now()
  let drawnMs = startMs
  try {
    return await work((done, total) => {
      if (performance.now() - drawnMs < REDRAW_MS) return
      drawnMs = performance.now()
      const line = `${label} ${formatCount(done)}${total ? outlook(done, total, drawnMs - startMs) : ''}`
      // A line that wrapped could not be erased.
      stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1))
    })
  } finally {
    if (drawnMs > startMs) stderr.write(CLEAR_LINE)
  }
}

/** Advances an engine from one generation to another under a progress line. */
export function advanceWithProgress(engine: Engine, from: bigint, to: bigint): Promise<void> {
  return withProgress('Generation', (report) =>
    advanceTo(engine, from, to, { onProgress: (generation) => report(generation - from, to - from) }),
  )
}

function outlook(done: number | bigint, total: number | bigint, elapsedMs: number): string {
  const share = Number(done) / Number(total)
  const text = ` of ${formatCount(total)} (${Math.floor(100 * share)}%)`
  const secondsLeft = Math.ceil((elapsedMs / 1000) * (1 / share - 1))
  if (secondsLeft <= 90) return `${text}, ${secondsLeft} s left`
  return secondsLeft <= 86_400 ? `${text}, ${Math.round(secondsLeft / 60)} min left` : text
}
