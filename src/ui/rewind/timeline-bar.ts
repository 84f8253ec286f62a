import { effect } from '@preact/signals-core'
import { firstGeneration } from '../../document/timeline.ts'
import { commandButton } from '../kit/command.ts'
import { el } from '../kit/dom.ts'
import { parseField } from '../kit/fields.ts'
import { goTo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { createTextBox } from '../app/text-box.ts'
import { buttonFor } from '../shell/toolbar.ts'

/** A slider holds doubles, so a longer run than this is shown in coarser steps. */
const MAX_STOPS = 10n ** 9n

/** Step back, scrub through the run, or type a generation. */
export function create(app: App): Feature {
  const { session } = app
  const slider = el('input', { type: 'range', min: '0', ariaLabel: 'Timeline' })
  const box = createTextBox(app, {
    label: 'Go to generation',
    title: 'Go to generation',
    inputMode: 'numeric',
    read: () => String(session.generation),
    commit: (text, label) => goTo(app, parseField(label, 'generation', text)),
    nudge: (direction) => session.dispatch({ type: 'step', generations: BigInt(direction) }),
  })
  let [first, unit, scrubbing] = [0n, 1n, false]

  slider.oninput = () => {
    scrubbing = true
    app.attempt(() => goTo(app, first + BigInt(slider.valueAsNumber) * unit))
  }
  slider.onchange = slider.onpointerup = () => (scrubbing = false)

  const close = commandButton({ label: 'Close the timeline', icon: 'close', keys: ['T'] }, () =>
    app.rewinding.close(),
  )
  const element = el(
    'div',
    { className: 'timeline bar glass', role: 'group', ariaLabel: 'Rewind' },
    buttonFor(app, 'back'),
    slider,
    box,
    close,
  )
  effect(() => {
    if (!app.rewinding.current) return
    const { timeline, generation, furthest } = session
    app.followRefusals()
    if (scrubbing) return
    first = firstGeneration(timeline)
    const length = furthest - first
    unit = length / MAX_STOPS + 1n
    slider.max = String(length / unit)
    slider.value = String((generation - first) / unit)
  })
  return { element }
}
