import { InputError } from '../../core/errors.ts'
import type { PatternFormat } from '../../formats/patterns/write.ts'
import { nameFor, writePattern } from '../../player/files.ts'
import { copyToClipboard } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/dock.ts'
import { button, download, el, note, row, section } from '../kit/dom.ts'
import { createClipSection } from './clip-section.ts'
import { createPictureSection } from './picture-section.ts'
import { createSavedSection } from './saved-section.ts'

/** A drawing on a larger board than this is not read to see whether it would fit a link. */
const MAX_LINKED_CELLS = 2 ** 28
const FORMATS: Record<string, PatternFormat> = { RLE: 'rle', Plaintext: 'cells', Macrocell: 'mc' }

export function createShare(app: App): Feature {
  const { player } = app
  const { session, playback } = player
  const saveFile = async (format: PatternFormat): Promise<void> => {
    const pattern = await player.read()
    download(await writePattern(player, pattern, format), nameFor(player, format, pattern.generation))
  }

  // The link is shown too, for browsers that refuse the clipboard.
  const shownLink = el('input', {
    type: 'text',
    readOnly: true,
    hidden: true,
    ariaLabel: 'Link',
    onfocus: () => shownLink.select(),
  })
  const copyLink = async (): Promise<void> => {
    const tooLong = new InputError('This board is too large for a link. Send it as a file instead.')
    const making = session
      .exclusive(() => player.scene(MAX_LINKED_CELLS, 0))
      .then(async (scene) => {
        const state = { speed: playback.speed, paused: true }
        const fragment = await session.tasks.run((worker) => worker.sceneLink(scene, state))
        shownLink.hidden = !fragment
        if (!fragment) throw tooLong
        return (shownLink.value = `${location.href.split('#')[0]}#${fragment}`)
      })
    try {
      await copyToClipboard('text/plain', making)
      app.notices.show('The link is copied. It opens on these very cells.')
    } catch (error) {
      if (error !== tooLong) throw error
      app.notices.show(tooLong.message, {
        action: [
          'Save the file',
          () => app.attempt(() => saveFile(session.run.engine.kind === 'hashlife' ? 'mc' : 'rle')),
        ],
      })
    }
  }

  const [clip, saved] = [createClipSection(app), createSavedSection(app)]
  const element = el(
    'div',
    {},
    row(button('Copy link', () => app.attempt(copyLink), 'primary')),
    shownLink,
    createPictureSection(app),
    section(
      'Pattern file',
      row(
        ...Object.entries(FORMATS).map(([label, format]) =>
          button(label, () => app.attempt(() => saveFile(format)), 'filled'),
        ),
      ),
      note('Golly opens all three. Macrocell suits huge patterns.'),
    ),
    clip.element,
    saved.element,
  )
  return {
    element,
    setShown(shown) {
      shownLink.hidden = true
      for (const part of [clip, saved]) part.setShown?.(shown)
    },
  }
}
