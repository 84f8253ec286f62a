import { runFileName } from '../../formats/files/file-name.ts'
import { savingWarnings } from '../../formats/patterns/caveats.ts'
import { formatRefusal, type PatternFormat } from '../../formats/patterns/offered.ts'
import { button, download, el, note, row, section } from '../kit/dom.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/features.ts'
import { createClipSection } from './clip-section.ts'
import { createFramePreview } from './frame-preview.ts'
import { createLinkSection } from './link-section.ts'
import { createPictureSection } from './picture-section.ts'
import { createSavedSection } from './saved-section.ts'

const FORMATS: Record<string, PatternFormat> = { RLE: 'rle', Plaintext: 'cells', Macrocell: 'mc' }

export function createShare(app: App): Feature {
  const { player } = app
  const saveFile = async (format: PatternFormat): Promise<void> => {
    const { pattern, moment } = await player.read()
    download(await player.files.write(pattern, format), runFileName(moment, format))
    const holds = (): boolean => player.state.timeline.origin === moment.timeline.origin
    for (const warning of savingWarnings(pattern, format)) app.notices.show(warning, { sticky: true, holds })
  }
  const buttons = Object.entries(FORMATS).map(([label, format]) =>
    button(label, () => app.attempt(() => saveFile(format)), 'filled'),
  )
  const offerFormats = (): void =>
    Object.values(FORMATS).forEach(
      (format, i) => (buttons[i].hidden = formatRefusal(player.state.world.rule, format) !== null),
    )
  player.changed.listen(offerFormats)
  offerFormats()
  const showFrame = createFramePreview(app)
  const [picture, clip, saved] = [
    createPictureSection(app, showFrame),
    createClipSection(app, showFrame),
    createSavedSection(app),
  ]
  const element = el(
    'div',
    {},
    // Somebody else's page would not open the link.
    app.isPage &&
      createLinkSection(app, () =>
        saveFile(player.state.engine.isTree && !formatRefusal(player.state.world.rule, 'mc') ? 'mc' : 'rle'),
      ),
    picture.element,
    section('Pattern file', row(...buttons), note('Golly opens these. Macrocell suits huge patterns.')),
    clip.element,
    saved.element,
  )
  return {
    element,
    setShown(shown) {
      for (const part of [picture, clip, saved]) part.setShown?.(shown)
      showFrame(null)
    },
  }
}
