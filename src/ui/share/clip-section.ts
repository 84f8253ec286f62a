import { parseSetting } from '../../core/settings.ts'
import { recordClip } from '../../player/capture/clip.ts'
import { nameFor } from '../../player/files.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/dock.ts'
import { button, download, el, field, note, row, section } from '../kit/dom.ts'

const DEFAULT_FRAMES = 100n

export function createClipSection(app: App): Feature {
  const { player } = app
  const box = (value: string): HTMLInputElement => el('input', { type: 'text', value })
  const [from, to, stride, rate, size] = ['0', '198', '2', '25', '640×360'].map(box)

  const record = async (format: 'gif' | 'video'): Promise<void> => {
    const [first, last, generationsPerFrame] = [from, to, stride].map(({ value }) =>
      parseSetting('generation', value.replaceAll(',', '')),
    )
    const options = {
      format,
      from: first,
      to: last,
      generationsPerFrame,
      framesPerSecond: Number(rate.value),
      ...parseSetting('size', size.value),
    }
    const { bytes, extension } = await recordClip(player, options)
    download(bytes, nameFor(player, extension, first))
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
  return {
    element,
    setShown(shown) {
      if (!shown) return
      const { generation } = player.session.run
      from.value = String(generation)
      to.value = String(
        generation + (DEFAULT_FRAMES - 1n) * BigInt(/^\d+$/.test(stride.value) ? stride.value : 2),
      )
    },
  }
}
