import { InputError, messageOf, quote } from '../../core/errors.ts'
import type { App } from '../shell/app.ts'
import {
  type BoardCard,
  deleteBoards,
  getBoard,
  listBoards,
  newBoardId,
  putBoard,
} from '../storage/board-store.ts'
import type { Feature } from '../shell/features.ts'
import { button, el, note, row, section } from '../kit/dom.ts'
import { plural } from '../kit/format.ts'
import { keepBoard } from '../storage/keeping.ts'
import { openScene } from '../files/opening.ts'

/** Named boards, and the drawings that autosave has kept. */
export function createSavedSection(app: App): Feature {
  const name = el('input', {
    type: 'text',
    maxLength: 100,
    placeholder: 'Name this board',
    ariaLabel: 'Name this board',
  })
  const list = el('div')

  const open = async ({ id }: BoardCard): Promise<void> => {
    const saved = await getBoard(id)
    if (!saved) throw new InputError('That board has been deleted.')
    await openScene(app, await app.player.files.read(saved.scene))
    app.player.setSpeed(saved.card.speed)
  }
  const remove = async (card: BoardCard): Promise<void> => {
    const saved = await getBoard(card.id).catch(() => null)
    await deleteBoards([card.id])
    const restore = (): void => app.attempt(() => saved && putBoard(saved.card, saved.scene).then(render))
    app.notices.show(`Deleted ${quote(card.name)}.`, { action: ['Undo', restore] })
    await render()
  }
  const view = (card: BoardCard): HTMLElement => {
    const action = (label: string, run: typeof open): HTMLElement =>
      Object.assign(
        button(label, () => app.attempt(() => run(card)), 'filled'),
        { ariaLabel: `${label} ${card.name}` },
      )
    const when = new Date(card.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
    const details = el(
      'div',
      {},
      el('h4', {}, card.name),
      note(card.kind === 'named' ? when : `Autosaved ${when}`),
      row(action('Open', open), action('Delete', remove)),
    )
    return el(
      'div',
      { className: 'card' },
      card.thumbnail && el('img', { className: 'thumbnail', src: card.thumbnail, alt: '' }),
      details,
    )
  }
  const render = async (): Promise<void> => {
    try {
      const { cards, unreadable } = await listBoards()
      list.replaceChildren(
        ...['named', 'drawing'].flatMap((kind) => cards.filter((card) => card.kind === kind).map(view)),
      )
      if (unreadable > 0)
        list.append(
          note(
            `${plural(unreadable, 'saved board')} cannot be read: damaged, or from a newer Simmer. Nothing has been changed there.`,
          ),
        )
    } catch (error) {
      list.replaceChildren(note(messageOf(error)))
    }
  }
  const keep = async (): Promise<void> => {
    await keepBoard(app.player, newBoardId, name.value.trim() || 'Untitled')
    name.value = ''
    await render()
  }
  name.onkeydown = ({ key }) => key === 'Enter' && app.attempt(keep)

  const element = section(
    'Saved in this browser',
    el(
      'div',
      { className: 'row tight' },
      name,
      button('Keep', () => app.attempt(keep), 'filled'),
    ),
    list,
  )
  return { element, setShown: (shown) => shown && void render() }
}
