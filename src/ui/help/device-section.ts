import { effect } from '@preact/signals-core'
import { ENGINE_KINDS } from '../../core/engine.ts'
import { ENGINES } from '../../engines/catalogue.ts'
import type { EngineChoice } from '../../session/session.ts'
import type { App } from '../app/app.ts'
import { button, field, note, row, section, select } from '../kit/dom.ts'

/** The choice of engine, and the way to the benchmark. */
export function createDeviceSection(app: App): HTMLElement {
  const { session } = app
  const engine = select({
    Automatic: 'auto',
    ...Object.fromEntries(ENGINE_KINDS.map((kind) => [ENGINES[kind].label, kind])),
  })
  const running = note()
  engine.ariaLabel = 'Engine'
  engine.onchange = () =>
    app.attempt(() => session.dispatch({ type: 'engine', engine: engine.value as EngineChoice }))
  effect(() => {
    const kind = session.runner.engineKind.value
    app.followRefusals()
    engine.value = session.runs.choice.value ?? 'auto'
    running.textContent = kind ? `Running on: ${ENGINES[kind].label}` : ''
  })
  const benchmark = button('Benchmark', () => app.attempt(() => app.sheets.open('benchmark')), 'filled')
  return section('This device', row(field('Engine', engine), benchmark), running)
}
