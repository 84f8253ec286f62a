import { parseSetting } from '../../core/settings.ts'
import { firstGeneration } from '../../core/timeline.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/features.ts'
import { el } from '../kit/dom.ts'
import { plainNumber } from '../kit/format.ts'
import { createTextBox } from '../shell/text-box.ts'
import { buttonFor } from '../shell/toolbar.ts'
import { commandButton } from '../kit/command.ts'

/** A slider holds doubles, so a longer run than this is shown in coarser steps. */
const MAX_STOPS = 10n ** 9n

/** Step back, scrub through the run, or type a generation. */
export function createTimelineBar(app: App): Feature {
  const { player } = app
  const slider = el('input', { type: 'range', min: '0', ariaLabel: 'Timeline' })
  const box = createTextBox(app, {
    label: 'Go to generation',
    title: 'Go to generation',
    inputMode: 'numeric',
    read: () => String(player.state.generation),
    commit: (text) => player.goTo(parseSetting('generation', plainNumber(text))),
    nudge: (direction) => player.step(BigInt(direction)),
  })
  let [first, unit, scrubbing] = [0n, 1n, false]

  slider.oninput = () => {
    scrubbing = true
    app.attempt(() => player.goTo(first + BigInt(slider.valueAsNumber) * unit))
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
  const update = (): void => {
    if (!element.isConnected) return
    const { timeline, generation, furthest } = player.state
    if (scrubbing) return
    first = firstGeneration(timeline)
    const length = furthest - first
    unit = length / MAX_STOPS + 1n
    slider.max = String(length / unit)
    slider.value = String((generation - first) / unit)
  }
  for (const signal of [player.changed, app.refused]) signal.listen(update)
  return { element, setShown: update }
}
