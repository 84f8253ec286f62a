// Starts and ends a dive, and says where it is.
import { effect } from '@preact/signals-core'
import { isCancellation } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { revisionOf } from '../../document/timeline.ts'
import { watch } from '../../session/watch.ts'
import { Diver } from '../../view/dive/diver.ts'
import type { Position } from '../../view/dive/position.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { commandButton } from '../kit/command.ts'
import { addStyles, button, el, note, row, setText } from '../kit/dom.ts'
import { DiveControls } from './dive-controls.ts'
import styles from './machines.css?inline'

function describe({ depth, camera }: Position, side: number): [string, string] {
  if (depth === 0) return ['Diving', 'Each cell of this board is about to turn into a machine.']
  const title = depth === 1 ? 'Inside your board' : `${depth} levels down`
  if (camera.zoom * side < 600)
    return [title, `Each cell is a machine, ${formatCount(side)} cells wide. A live one is full of gliders.`]
  if (camera.zoom < 0.5)
    return [title, 'Streams of gliders bring news of the eight neighbours, and gates work out the rule.']
  return [title, 'These are ordinary cells of Life. Each of them could be a machine too.']
}

export function create(app: App): Feature {
  addStyles(app.root, 'machines', styles)
  const [headline, detail] = [el('b'), note()]
  let dive: DiveControls | undefined
  let stop = new AbortController()
  const pause = button('Pause', () => dive?.togglePause(), 'filled')
  const element = el(
    'div',
    { className: 'dive-bar glass', role: 'group', ariaLabel: 'Dive' },
    el('div', { role: 'status' }, headline, detail),
    commandButton({ label: 'Leave the dive', icon: 'close' }, () => app.guides.close()),
    row(
      button('Deeper', () => app.attempt(() => dive?.descend()), 'primary'),
      button('Back out', () => dive?.ascend(), 'filled'),
      pause,
    ),
  )
  async function start(signal: AbortSignal): Promise<void> {
    const { session } = app
    const wasRunning = session.running
    app.sheets.close()
    app.drawing.close()
    app.rewinding.close()
    session.setRunning(false)
    const { generation, timeline } = session
    // A board that was running goes on from where the dive has taken it, and one that was paused is put back.
    signal.addEventListener('abort', () => {
      if (app.lifetime.aborted) return
      if (wasRunning) session.setRunning(true)
      else
        app.attempt(() =>
          session.dispatch(() =>
            revisionOf(session.timeline) === revisionOf(timeline) ? { type: 'seek', generation } : null,
          ),
        )
    })
    setText(headline, 'Diving')
    setText(detail, 'Building the machines…')
    await app.send(() => null)
    const diver = await Diver.start(app.viewer, signal)
    signal.throwIfAborted()
    const unwatch = effect(() => {
      const position = diver.position.value
      describe(position, diver.scales.at(position.depth).side).forEach((text, i) =>
        setText([headline, detail][i], text),
      )
      setText(pause, diver.isPaused.value ? 'Play' : 'Pause')
    })
    signal.addEventListener('abort', unwatch)
    dive = new DiveControls(app, diver, signal)
    await Promise.all([dive.descend(), dive.run()])
  }
  watch(
    () => revisionOf(app.session.timeline),
    () => app.guides.current === 'dive' && app.guides.close(),
  )
  return {
    element,
    setShown(shown) {
      stop.abort()
      dive = undefined
      if (!shown) return
      const signal = AbortSignal.any([(stop = new AbortController()).signal, app.lifetime])
      start(signal).catch((error: unknown) => {
        if (signal.aborted || isCancellation(error)) return
        app.guides.close()
        app.notices.error(error)
      })
    },
  }
}
