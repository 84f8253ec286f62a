import { effect } from '@preact/signals-core'
import { InputError } from '../../core/errors.ts'
import type { Size } from '../../core/rect.ts'
import { parseSetting } from '../../core/settings.ts'
import { PAPERS, pictureArea, type PosterOptions } from '../../view/capture/poster.ts'
import { boardPicture, screenshot, type Still } from '../../view/capture/stills.ts'
import { copyToClipboard, saveStill, warnIfBare } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { button, el, field, note, row, section, select } from '../kit/dom.ts'
import { previewWhileUsed } from './frame-preview.ts'
import { createLabelsChoice } from './labels-choice.ts'

/** A number is a multiple of the screen's size. */
const SIZES = {
  'This screen': '1',
  'Twice this screen': '2',
  '4K': '3840×2160',
  Phone: '1170×2532',
  ...Object.fromEntries(
    Object.entries(PAPERS).map(([name, { size }]) => [name, `${size.width}×${size.height}`]),
  ),
  Custom: '',
}

export function createPictureSection(app: App, showFrame: (size: Size | null) => void): Feature {
  const { session } = app
  const subject = select({
    'The view': 'view',
    'The whole board': 'whole',
    'Every cell, flat': 'cells',
    'The selection, flat': 'selection',
  })
  const preset = select(SIZES)
  const size = el('input', { type: 'text', oninput: () => ((preset.value = ''), update()) })
  const cellPixels = el('input', { type: 'number', min: '1', value: '1' })
  const [transparent, margin, caption] = [0, 1, 2].map(() => el('input', { type: 'checkbox' }))
  const [labels, labelsField] = createLabelsChoice(session)
  const [extras, printed] = [row(field('Margin', margin), field('Caption', caption), labelsField), note()]
  const dpi = (): number | undefined =>
    Object.entries(PAPERS).find(([name]) => name === preset.selectedOptions[0].text)?.[1].dpi
  const [sizeRow, cellField] = [
    row(field('For', preset), field('Picture size', size)),
    field('Pixels a cell', cellPixels),
  ]
  const carries = note()
  const isFlat = (): boolean => subject.value === 'cells' || subject.value === 'selection'
  const update = (): void => {
    const [{ width, height }, times] = [app.camera, Number(preset.value)]
    carries.textContent =
      subject.value === 'selection'
        ? 'A saved PNG carries the selected cells, and nothing else. Drop it on this page to get them back.'
        : 'A saved PNG carries all of the board as it is now, also what is out of view. Drop it on this page to get that back.'
    cellField.hidden = !(sizeRow.hidden = extras.hidden = isFlat())
    printed.textContent = `It prints at ${dpi()} DPI.`
    printed.hidden = isFlat() || !dpi()
    if (preset.value) size.value = times ? `${times * width}×${times * height}` : preset.value
  }
  subject.onchange = update
  preset.onchange = () => {
    margin.checked = caption.checked = dpi() !== undefined
    update()
  }
  effect(update)

  const typedSize = (): Size => parseSetting('size', size.value)
  const poster = (): PosterOptions => ({ hasMargin: margin.checked, hasCaption: caption.checked })
  const take = async (): Promise<Still> => {
    if (!isFlat())
      return session.query(() =>
        screenshot(app.viewer, {
          size: typedSize(),
          ...poster(),
          dpi: dpi(),
          hasLabels: labels.checked,
          isWhole: subject.value === 'whole',
          transparent: transparent.checked,
        }),
      )
    const frame = subject.value === 'selection' ? (await app.drawing.get('editor')).selected : undefined
    if (frame === null)
      throw new InputError('Nothing is selected. Choose Draw, then Select, and drag over the board.')
    return session.query(() =>
      boardPicture(app.viewer, {
        frame,
        pixelsPerCell: Number(cellPixels.value),
        transparent: transparent.checked,
      }),
    )
  }
  const copy = async (): Promise<void> => {
    const taking = take()
    await copyToClipboard(
      'image/png',
      taking.then(({ png }) => png),
    )
    app.notices.show(
      'The picture is copied. The clipboard keeps only its pixels, so save it if it should bring the board back.',
    )
    warnIfBare(app, (await taking).carriesRun)
  }
  const element = section(
    'Picture',
    row(field('Of', subject), cellField),
    sizeRow,
    printed,
    extras,
    field('Transparent background', transparent),
    row(
      button('Save PNG', () => app.attempt(async () => saveStill(app, await take())), 'filled'),
      button('Copy picture', () => app.attempt(copy), 'filled'),
    ),
    carries,
  )
  previewWhileUsed(element, showFrame, () =>
    subject.value === 'view' ? pictureArea(typedSize(), poster()) : null,
  )
  return { element, setShown: update }
}
