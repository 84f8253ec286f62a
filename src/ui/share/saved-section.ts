import { InputError, messageOf, quote } from '../../core/errors.ts'
import { openScene } from '../files/opening.ts'
import { button, el, note, row, section } from '../kit/dom.ts'
import { plural } from '../kit/format.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/features.ts'
import {
  type BoardCard,
  deleteBoards,
  getBoard,
  listBoards,
  newBoardId,
  putBoard,
  type SavedBoard,
} from '../storage/board-store.ts'
import { keepBoard } from '../storage/keeping.ts'
import { lockedRecords } from '../storage/locks.ts'

const MAY_BE_CLEARED =
  'The browser may clear these when space is short, and Safari does after a week without a visit. Save a file of what matters.'

/** Named boards, and the drawings that autosave has kept. */
export function createSavedSection(app: App): Feature {
  const { player, keeper, notices } = app
  const name = el('input', {
    type: 'text',
    maxLength: 100,
    placeholder: 'Name this board',
    ariaLabel: 'Name this board',
  })
  const list = el('div')
  /** Those deleted since the offer to undo appeared, which brings them all back. */
  let deleted: SavedBoard[] = []
  let markedId: string | undefined

  const open = async (card: BoardCard): Promise<void> => {
    await keeper?.settled()
    const saved = await getBoard(card.id)
    if (!saved) throw new InputError('That board has been deleted.')
    const scene = await player.files.read(saved.scene)
    await openScene(app, scene)
    await keeper?.adopt(saved.card, player.state.timeline, scene.history !== undefined)
    player.setSpeed(saved.card.speed)
  }
  const remove = async (card: BoardCard): Promise<void> => {
    const saved = await getBoard(card.id).catch(() => null)
    await deleteBoards([card.id])
    keeper?.forget(card.id)
    const all = saved ? [...deleted, saved] : deleted
    const restore = (): Promise<void> =>
      Promise.all(all.map((each) => putBoard(each.card, each.scene))).then(render)
    notices.show(`Deleted ${all.length > 1 ? plural(all.length, 'board') : quote(card.name)}.`, {
      action: ['Undo', () => app.attempt(restore)],
      onGone: () => (deleted = []),
    })
    deleted = all
    await render()
  }
  const view = (card: BoardCard, locked: Set<string>): HTMLElement => {
    const action = (label: string, run: typeof open): HTMLElement =>
      Object.assign(
        button(label, () => app.attempt(() => run(card)), 'filled'),
        { ariaLabel: `${label} ${card.name}` },
      )
    const when = new Date(card.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
    // Deleting a record that is in use would lose its drawing at the next reload.
    const isElsewhere = locked.has(card.id) && !keeper?.holds(card.id)
    const actions =
      card.id === markedId
        ? el('p', { className: 'in-use' }, 'On the board now')
        : row(action('Open', open), isElsewhere ? note('In use in another tab') : action('Delete', remove))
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
  const render = async (): Promise<void> => {
    markedId = keeper?.currentId
    try {
      const [{ cards, unreadable }, locked] = [await listBoards(), await lockedRecords()]
      const listed = ['named', 'drawing'].flatMap((kind) => cards.filter((card) => card.kind === kind))
      const remarks = [
        unreadable > 0 &&
          `${plural(unreadable, 'saved board')} cannot be read: damaged, or from a newer Simmer. Nothing has been changed there.`,
        listed.length > 0 && !(await navigator.storage?.persisted()) && MAY_BE_CLEARED,
      ]
      list.replaceChildren(
        ...listed.map((card) => view(card, locked)),
        ...remarks.flatMap((text) => (text ? note(text) : [])),
      )
    } catch (error) {
      list.replaceChildren(note(messageOf(error)))
    }
  }
  const keep = async (): Promise<void> => {
    const title = name.value.trim() || 'Untitled'
    // Firefox asks the user, so the answer is not waited for.
    void navigator.storage?.persist().then(render)
    await player.count()
    await player.drawn()
    await keepBoard(player, { id: newBoardId(), kind: 'named', name: title })
    name.value = ''
    notices.show(`Kept ${quote(title)} in this browser.`)
    await render()
  }
  name.addEventListener('keydown', ({ key, repeat }) => key === 'Enter' && !repeat && app.attempt(keep))
  keeper?.saved.listen(
    (id) => element.isConnected && (id !== markedId || !list.querySelector('.in-use')) && void render(),
  )
  player.changed.listen(() => element.isConnected && keeper?.currentId !== markedId && void render())

  const keepButton = button('Keep', () => app.attempt(keep), 'filled')
  const element = section(
    'Saved in this browser',
    el('div', { className: 'row tight' }, name, keepButton),
    list,
  )
  return { element, setShown: (shown) => shown && void render() }
}
