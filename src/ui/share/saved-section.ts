import { computed } from '@preact/signals-core'
import { InputError, messageOf, quote } from '../../core/errors.ts'
import type { Document } from '../../document/document.ts'
import { HISTORY_LEFT_OUT, saveNamed } from '../../storage/saving.ts'
import { type Card, type SavedBoard, Store, withCard } from '../../storage/store.ts'
import { thumbnailOf } from '../../view/capture/thumbnail.ts'
import { openDocument } from '../files/opening.ts'
import { button, el, note, row, section } from '../kit/dom.ts'
import { plural } from '../kit/format.ts'
import type { App } from '../app/app.ts'

const MAY_BE_CLEARED =
  'The browser may clear these when space is short, and Safari does after a week without a visit. Save a file of what matters.'

/** Named boards, and the drawings that autosave has kept. */
export function createSavedSection(app: App, store: Store): HTMLElement {
  const { session, autosave, notices, files } = app
  const name = el('input', {
    type: 'text',
    maxLength: 100,
    placeholder: 'Name this board',
    ariaLabel: 'Name this board',
  })
  const list = el('div')
  /** Those deleted since the offer to undo appeared, which brings them all back. */
  let deleted: SavedBoard[] = []
  const open = async ({ id }: Card): Promise<void> => {
    const read = async (): Promise<Document | null> => {
      const saved = await store.get(id)
      return saved && withCard(await files.read(saved.bytes), saved.card)
    }
    const doc = autosave ? (await autosave.load(id))?.document : await read()
    if (!doc) throw new InputError('That board has been deleted.')
    await openDocument(app, doc)
  }
  const remove = async (card: Card): Promise<void> => {
    const saved = await store.get(card.id).catch(() => null)
    await store.delete([card.id])
    const all = saved ? [...deleted, saved] : deleted
    const restore = (): Promise<unknown> => Promise.all(all.map((each) => store.put(each)))
    notices.show(`Deleted ${all.length > 1 ? plural(all.length, 'board') : quote(card.name)}.`, {
      actions: [['Undo', () => app.attempt(restore)]],
      onGone: () => (deleted = []),
    })
    deleted = all
  }
  const view = (card: Card): HTMLElement => {
    const action = (label: string, run: typeof open): HTMLElement =>
      Object.assign(
        button(label, () => app.attempt(() => run(card)), 'filled'),
        { ariaLabel: `${label} ${card.name}` },
      )
    const when = new Date(card.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
    const actions =
      card.id === autosave?.currentId
        ? el('p', { className: 'in-use' }, 'On the board now')
        : row(action('Open', open), action('Delete', remove))
    return el(
      'div',
      { className: 'card' },
      card.thumbnail && el('img', { className: 'thumbnail', src: card.thumbnail, alt: '' }),
      el(
        'div',
        {},
        el('h4', {}, card.name),
        note(card.kind === 'named' ? when : `Autosaved ${when}`),
        actions,
      ),
    )
  }
  let shown = ''
  const render = async (): Promise<void> => {
    try {
      const { cards, unreadable } = await store.list()
      const listed = ['named', 'drawing'].flatMap((kind) => cards.filter((card) => card.kind === kind))
      const remarks = [
        unreadable > 0 &&
          `${plural(unreadable, 'saved board')} cannot be read: damaged, or from a newer Simmer. Nothing has been changed there.`,
        listed.length > 0 && !(await navigator.storage?.persisted()) && MAY_BE_CLEARED,
      ]
      // The list holds still under the pointer and the focus, unless it has really changed.
      const contents = JSON.stringify([
        listed.map(({ id, name: title, stamp, kind, savedAt }) => [
          id,
          title,
          stamp,
          kind === 'named' && savedAt,
        ]),
        remarks,
        autosave?.currentId,
      ])
      if (contents === shown) return
      shown = contents
      list.replaceChildren(...listed.map(view), ...remarks.flatMap((text) => (text ? note(text) : [])))
    } catch (error) {
      shown = ''
      list.replaceChildren(note(messageOf(error)))
    }
  }
  const keep = async (): Promise<void> => {
    const title = name.value.trim() || 'Untitled'
    // Firefox asks the user, so the answer is not waited for.
    void navigator.storage?.persist().then(render)
    await session.query(() => app.viewer.drawn())
    const { isWhole } = await saveNamed(session, store, files, title, await thumbnailOf(app.viewer.stage))
    notices.show(`Kept ${quote(title)} in this browser.`)
    if (!isWhole) app.warn(HISTORY_LEFT_OUT)
  }
  name.addEventListener('keydown', ({ key, repeat }) => key === 'Enter' && !repeat && app.attempt(keep))
  computed(() => (session.timeline.savedAs ? (session.timeline.name ?? '') : '')).subscribe(
    (title) => void (name.value = title),
  )
  computed(() => app.sheets.current === 'share' && `${store.changes.value} ${autosave?.currentId}`).subscribe(
    (isShown) => void (isShown && render()),
  )
  return section(
    'Saved in this browser',
    el(
      'div',
      { className: 'row tight' },
      name,
      button('Keep', () => app.attempt(keep), 'filled'),
    ),
    list,
  )
}
