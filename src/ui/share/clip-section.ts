import { effect } from '@preact/signals-core'
import type { Size } from '../../core/rect.ts'
import { runFileName } from '../../formats/files/file-name.ts'
import { watch } from '../../session/watch.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { button, download, el, field, note, row, section } from '../kit/dom.ts'
import { parseField } from '../kit/fields.ts'
import { plainNumber } from '../kit/format.ts'
import { previewWhileUsed } from './frame-preview.ts'
import { createLabelsChoice } from './labels-choice.ts'

const DEFAULT_FRAMES = 100n
const DEFAULT_SIDE = 1000

export function createClipSection(app: App, showFrame: (size: Size | null) => void): Feature {
  const { session } = app
  const box = (value: string): HTMLInputElement => el('input', { type: 'text', value })
  const [from, to, stride, rate, size] = ['0', '99', '1', '20', ''].map(box)
  const loops = el('input', { type: 'checkbox', checked: true })

  const [labels, labelsField] = createLabelsChoice(session)

  const record = async (format: 'gif' | 'video'): Promise<void> => {
    const first = parseField('From generation', 'generation', from.value)
    const options = {
      format,
      from: first,
      to: parseField('To generation', 'generation', to.value),
      generationsPerFrame: parseField('Generations a frame', 'generation', stride.value),
      framesPerSecond: Number(plainNumber(rate.value)),
      loops: loops.checked,
      hasLabels: labels.checked,
      ...parseField('Size in pixels', 'size', size.value),
    }
    const doc = session.document
    const { bytes, extension } = await (
      await import('../../view/capture/clip.ts')
    ).recordClip(app.viewer, options)
    download(bytes, runFileName({ ...doc, generation: first }, extension))
  }
  const element = section(
    'Clip',
    row(field('From generation', from), field('To generation', to)),
    row(field('Generations a frame', stride), field('Frames a second', rate)),
    row(field('Size in pixels', size), field('Loop', loops)),
    labelsField,
    row(
      button('Save GIF', () => app.attempt(() => record('gif')), 'filled'),
      button('Save video', () => app.attempt(() => record('video')), 'filled'),
    ),
    note(
      'A clip shows what is in the frame on the board. A loop is one period if the whole range repeats, and otherwise fades into its start.',
    ),
  )
  previewWhileUsed(element, showFrame, () => parseField('Size in pixels', 'size', size.value))
  // The range is of one run, and starts where that stood when the sheet was opened or the run began.
  const resetRange = (): void => {
    const { generation } = session

    from.value = String(generation)
    to.value = String(
      generation + (DEFAULT_FRAMES - 1n) * BigInt(/^\d+$/.test(stride.value) ? stride.value : 1),
    )
  }
  watch(() => session.timeline.origin, resetRange)
  let fitted = ''
  const fitSize = (): void => {
    const { width, height } = app.camera
    // The whole view, at a power of two smaller, which keeps cells on whole pixels.
    const shrink = 2 ** Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / DEFAULT_SIDE)))
    if (size.value === fitted)
      size.value = fitted = [width, height].map((side) => 2 * Math.floor(side / shrink / 2)).join('×')
  }
  effect(fitSize)
  return { element, setShown: (shown) => shown && resetRange() }
}
