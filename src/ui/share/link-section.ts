import { effect, signal } from '@preact/signals-core'
import { type Document, versionOf } from '../../document/document.ts'
import type { Modes } from '../../formats/saved/fields.ts'
import { button, el, field, row } from '../kit/dom.ts'
import { copyToClipboard } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { addressOf, LinkTooLongError } from './link.ts'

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
  const { session } = app
  // The link is shown too, for browsers that refuse the clipboard, until the user turns to another board.
  const box = el('input', {
    type: 'text',
    readOnly: true,
    hidden: true,
    ariaLabel: 'Link',
    onfocus: () => box.select(),
  })
  const linked = signal<Document | null>(null)
  effect(() => {
    const doc = linked.value
    box.hidden =
      !doc ||
      versionOf(session.timeline) !== versionOf(doc) ||
      !(session.running || session.generation === doc.generation)
  })
  const makeLink = async (modes: Modes, wrap: (address: string) => string): Promise<string> => {
    box.value = wrap(await addressOf(app, modes))
    linked.value = session.document
    return box.value
  }
  const copy = async (text: Promise<string>, message: string): Promise<void> => {
    try {
      await copyToClipboard('text/plain', text)
      app.notices.show(message)
    } catch (error) {
      if (!(error instanceof LinkTooLongError)) throw error
      app.notices.show(error.message, { actions: [['Save the file', () => app.attempt(saveFile)]] })
    }
  }
  const controls = el('input', { type: 'checkbox' })
  const copyLink = (): Promise<void> =>
    copy(makeLink({ paused: true }, String), 'The link is copied. It opens on these very cells.')
  const copyEmbed = (): Promise<void> => {
    const { following } = app.follower
    const modes = { controls: controls.checked, follow: following === 'off' ? undefined : following }
    return copy(makeLink(modes, embedCode), 'The embed code is copied. Paste it into a page’s HTML.')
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
