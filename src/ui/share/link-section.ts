import { InputError } from '../../core/errors.ts'
import { isSameMoment, type Moment } from '../../core/timeline.ts'
import type { Manner } from '../../formats/saved/link.ts'
import { button, el, field, row } from '../kit/dom.ts'
import { copyToClipboard } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'

/** A drawing on a larger board than this is not read to see whether it would fit a link. */
const MAX_LINKED_CELLS = 2 ** 28

function embedCode(src: string): string {
  const frame = el('iframe', {
    src,
    title: 'Conway’s Game of Life, in Simmer',
    width: '720',
    height: '480',
    allow: 'clipboard-write; fullscreen; screen-wake-lock',
  })
  frame.setAttribute('loading', 'lazy')
  frame.setAttribute('style', 'border: 0; max-width: 100%')
  return frame.outerHTML
}

/** Copy link, and the same as embed code. `saveFile` is offered for a board that is too large for one. */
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
  const makeLink = async (manner: Manner, wrap: (address: string) => string): Promise<string> => {
    const { scene, twin } = await player.linkScene(MAX_LINKED_CELLS)
    const { timeline, speed } = player.state
    const fragment = await player.files.link(scene, { speed, twin, ...manner })
    if (!fragment) throw tooLong
    linked = { timeline, generation: scene.generation }
    update()
    return (box.value = wrap(`${location.href.split('#')[0]}#${fragment}`))
  }
  const copy = async (text: Promise<string>, message: string): Promise<void> => {
    try {
      await copyToClipboard('text/plain', text)
      app.notices.show(message)
    } catch (error) {
      if (error !== tooLong) throw error
      app.notices.show(tooLong.message, { action: ['Save the file', () => app.attempt(saveFile)] })
    }
  }
  const controls = el('input', { type: 'checkbox' })
  const copyLink = (): Promise<void> =>
    copy(makeLink({ paused: true }, String), 'The link is copied. It opens on these very cells.')
  const copyEmbed = (): Promise<void> => {
    const { following } = player.state
    const manner = { controls: controls.checked, follow: following === 'off' ? undefined : following }
    return copy(makeLink(manner, embedCode), 'The embed code is copied. Paste it into a page’s HTML.')
  }
  return el(
    'div',
    {},
    row(button('Copy link', () => app.attempt(copyLink), 'primary')),
    row(
      button('Copy embed code', () => app.attempt(copyEmbed), 'filled'),
      field('With controls', controls),
    ),
    box,
  )
}
