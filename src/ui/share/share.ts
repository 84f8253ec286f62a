import { effect } from '@preact/signals-core'
import { runFileName } from '../../formats/files/file-name.ts'
import { savingWarnings } from '../../formats/patterns/caveats.ts'
import { formatRefusal, type PatternFormat } from '../../formats/patterns/offered.ts'
import { button, download, el, note, row, section } from '../kit/dom.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { createClipSection } from './clip-section.ts'
import { createFramePreview } from './frame-preview.ts'
import { createLinkSection } from './link-section.ts'
import { createPictureSection } from './picture-section.ts'
import { createSavedSection } from './saved-section.ts'

const FORMATS: Record<string, PatternFormat> = { RLE: 'rle', Plaintext: 'cells', Macrocell: 'mc' }

export function create(app: App): Feature {
  const { session } = app
  const saveFile = async (format: PatternFormat): Promise<void> => {
    const { pattern, document: doc } = await session.read()
    download(await app.files.write(pattern, format), runFileName(doc, format))
    for (const warning of savingWarnings(pattern, format)) app.warn(warning)
  }
  const buttons = Object.entries(FORMATS).map(([label, format]) =>
    button(label, () => app.attempt(() => saveFile(format)), 'filled'),
  )
  const offerFormats = (): void =>
    Object.values(FORMATS).forEach(
      (format, i) => (buttons[i].hidden = formatRefusal(session.world.rule, format) !== null),
    )
  effect(offerFormats)
  const showFrame = createFramePreview(app)
  const [picture, clip] = [createPictureSection(app, showFrame), createClipSection(app, showFrame)]
  const element = el(
    'div',
    {},
    // Somebody else's page would not open the link.
    app.isPage &&
      createLinkSection(app, () =>
        saveFile(
          session.runner.engineKind.value === 'hashlife' && !formatRefusal(session.world.rule, 'mc')
            ? 'mc'
            : 'rle',
        ),
      ),
    picture.element,
    section('Pattern file', row(...buttons), note('Golly opens these. Macrocell suits huge patterns.')),
    clip.element,
    app.store && createSavedSection(app, app.store),
  )
  return {
    element,
    setShown(shown) {
      for (const part of [picture, clip]) part.setShown?.(shown)
      showFrame(null)
    },
  }
}
