import { InputError } from '../../core/errors.ts'
import { isSameMoment, type Moment } from '../../core/timeline.ts'
import { button, el, row } from '../kit/dom.ts'
import { copyToClipboard } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'

/** A drawing on a larger board than this is not read to see whether it would fit a link. */
const MAX_LINKED_CELLS = 2 ** 28

/** Copy link. `saveFile` is offered for a board that is too large for one. */
export function createLinkSection(app: App, saveFile: () => Promise<void>): HTMLElement {
  const { player } = app
  // The link is shown too, for browsers that refuse the clipboard, until the user turns to another board.
  const box = el('input', {
    type: 'text',
    readOnly: true,
    hidden: true,
    ariaLabel: 'Link',
    onfocus: () => box.select(),
  })
  let linked: Moment | null = null
  const update = (): void => {
    const { state } = player
    box.hidden =
      !linked || !(isSameMoment(state, linked) || (state.running && state.timeline === linked.timeline))
  }
  player.changed.listen(update)

  const tooLong = new InputError('This board is too large for a link. Send it as a file instead.')
  const makeLink = async (): Promise<string> => {
    const scene = await player.scene(MAX_LINKED_CELLS, 0)
    const { timeline, speed } = player.state
    const fragment = await player.files.link(scene, { speed, paused: true })
    if (!fragment) throw tooLong
    linked = { timeline, generation: scene.generation }
    update()
    return (box.value = `${location.href.split('#')[0]}#${fragment}`)
  }
  const copyLink = async (): Promise<void> => {
    try {
      await copyToClipboard('text/plain', makeLink())
      app.notices.show('The link is copied. It opens on these very cells.')
    } catch (error) {
      if (error !== tooLong) throw error
      app.notices.show(tooLong.message, { action: ['Save the file', () => app.attempt(saveFile)] })
    }
  }
  return el('div', {}, row(button('Copy link', () => app.attempt(copyLink), 'primary')), box)
}
