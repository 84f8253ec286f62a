import { InputError } from '../../core/errors.ts'
import type { Still } from '../../player/player.ts'
import { copyToClipboard, saveStill, warnIfBare } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import { button, el, field, note, row, section, select } from '../kit/dom.ts'

export function createPictureSection(app: App): HTMLElement {
  const { player } = app
  const subject = select({ 'The view': 'view', 'The selection': 'selection', 'The whole board': 'board' })
  const scale = select({ '1×': '1', '2×': '2', '4×': '4' })
  const cellPixels = el('input', { type: 'number', min: '1', value: '1' })
  const transparent = el('input', { type: 'checkbox' })
  const [scaleField, cellField] = [field('Resolution', scale), field('Pixels a cell', cellPixels)]
  const showFields = (): void => void (cellField.hidden = !(scaleField.hidden = subject.value !== 'view'))
  subject.onchange = showFields
  showFields()

  const take = async (): Promise<Still> => {
    if (subject.value === 'view')
      return player.screenshot({ scale: Number(scale.value), transparent: transparent.checked })
    const frame = subject.value === 'selection' ? (await app.drawing.get('editor')).selected : undefined
    if (frame === null)
      throw new InputError('Nothing is selected. Choose Draw, then Select, and drag over the board.')
    return player.boardPicture({
      frame,
      pixelsPerCell: Number(cellPixels.value),
      transparent: transparent.checked,
    })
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
  return section(
    'Picture',
    row(field('Of', subject), scaleField, cellField),
    field('Transparent background', transparent),
    row(
      button('Save PNG', () => app.attempt(async () => saveStill(app, await take())), 'filled'),
      button('Copy picture', () => app.attempt(copy), 'filled'),
    ),
    note('Drop a saved PNG on this page to get its board back.'),
  )
}
