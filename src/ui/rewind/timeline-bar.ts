import { maxBig } from '../../core/rect.ts'
import { parseSetting } from '../../core/settings.ts'
import { firstGeneration } from '../../player/history/timeline.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/dock.ts'
import { el } from '../kit/dom.ts'
import { buttonFor } from '../shell/toolbar.ts'
import { commandButton } from '../kit/command.ts'

/** A slider holds doubles, so a longer run than this is shown in coarser steps. */
const MAX_STOPS = 10n ** 9n

/** Step back, scrub through the run, or type a generation. */
export function createTimelineBar(app: App): Feature {
  const { player } = app
  const { session, monitor } = player
  const slider = el('input', { type: 'range', min: '0', ariaLabel: 'Timeline' })
  const box = el('input', {
    type: 'text',
    inputMode: 'numeric',
    ariaLabel: 'Go to generation',
    title: 'Go to generation',
  })
  let [first, unit, scrubbing] = [0n, 1n, false]

  const seek = app.latest(async (generation: bigint) => {
    player.playback.setRunning(false)
    await player.seek(generation)
    await session.stage.flush()
  })
  slider.oninput = () => {
    scrubbing = true
    seek(first + BigInt(slider.valueAsNumber) * unit)
  }
  slider.onchange = slider.onpointerup = () => (scrubbing = false)
  box.onchange = () =>
    app.attempt(() => (player.interrupt(), seek(parseSetting('generation', box.value.replace(/[,\s]/g, '')))))
  box.onkeydown = ({ key }) => key === 'Enter' && box.blur()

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
    const { timeline, generation } = session.run
    if (!box.matches(':focus')) box.value = String(generation)
    if (scrubbing) return
    first = firstGeneration(timeline)
    const length = maxBig(monitor.furthest, generation) - first
    unit = length / MAX_STOPS + 1n
    slider.max = String(length / unit)
    slider.value = String((generation - first) / unit)
  }
  session.changed.listen(update)
  return { element, setShown: update }
}
