import { parseSetting } from '../../core/settings.ts'
import { runFileName } from '../../formats/files/file-name.ts'
import { plainNumber } from '../kit/format.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/features.ts'
import { button, download, el, field, note, row, section } from '../kit/dom.ts'

const DEFAULT_FRAMES = 100n

export function createClipSection(app: App): Feature {
  const { player } = app
  const box = (value: string): HTMLInputElement => el('input', { type: 'text', value })
  const [from, to, stride, rate, size] = ['0', '198', '2', '25', '640×360'].map(box)

  const record = async (format: 'gif' | 'video'): Promise<void> => {
    const [first, last, generationsPerFrame] = [from, to, stride].map(({ value }) =>
      parseSetting('generation', plainNumber(value)),
    )
    const options = {
      format,
      from: first,
      to: last,
      generationsPerFrame,
      framesPerSecond: Number(plainNumber(rate.value)),
      ...parseSetting('size', size.value),
    }
    const { timeline } = player.state
    const { bytes, extension } = await player.recordClip(options)
    download(bytes, runFileName({ timeline, generation: first }, extension))
  }
  const element = section(
    'Clip',
    row(field('From generation', from), field('To generation', to)),
    row(field('Generations a frame', stride), field('Frames a second', rate)),
    row(field('Size in pixels', size)),
    row(
      button('Save GIF', () => app.attempt(() => record('gif')), 'filled'),
      button('Save video', () => app.attempt(() => record('video')), 'filled'),
    ),
    note('A clip shows what the camera sees now.'),
  )
  // The range is of one run, and starts where that stood when the sheet was opened or the run began.
  let { origin } = player.state.timeline
  const resetRange = (): void => {
    const { timeline, generation } = player.state
    origin = timeline.origin
    from.value = String(generation)
    to.value = String(
      generation + (DEFAULT_FRAMES - 1n) * BigInt(/^\d+$/.test(stride.value) ? stride.value : 2),
    )
  }
  player.changed.listen(() => player.state.timeline.origin !== origin && resetRange())
  return { element, setShown: (shown) => shown && resetRange() }
}
