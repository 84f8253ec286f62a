import { InputError } from '../../core/errors.ts'
import { isPatternPath, ruleNameIn } from '../../formats/files/file-name.ts'
import { CATEGORIES, type LibraryEntry, patternFor } from '../../library/entry.ts'
import { explained } from '../../library/explain.ts'
import { MACHINES, type MachineEntry } from '../../library/machines.ts'
import { HIGHLIGHTS, LIBRARY } from '../../library/patterns.ts'
import { searcherFor } from '../../library/search.ts'
import { previewPatterns } from '../../view/capture/previews.ts'
import { prefersReducedMotion } from '../../view/reduced-motion.ts'
import type { App } from '../app/app.ts'
import type { CollectedFile, LibraryFeature } from '../app/features.ts'
import { pick } from '../files/arrivals.ts'
import { addTables, checkCount, collected, filesChosen, filesInFolders } from '../files/collection.ts'
import { receiveWaiting } from '../files/opening.ts'
import { button, el, note, once, row } from '../kit/dom.ts'
import { plural } from '../kit/format.ts'
import { createGallery, createTile, type Tile, whileShown } from '../looks/tile.ts'
import { FileList } from './file-list.ts'
import { actionButton, openPattern, stampPattern } from './uses.ts'

type Item = LibraryEntry | MachineEntry

const ALL = 'All'
const rankOf = ({ name }: Item): number => HIGHLIGHTS.indexOf(name) >>> 0
const ITEMS: readonly Item[] = [...MACHINES, ...LIBRARY].sort((a, b) => rankOf(a) - rankOf(b))

export const create = (app: App): LibraryFeature => new Library(app)

/** The built-in patterns and the user's own files, to browse, search, open or stamp. */
class Library implements LibraryFeature {
  readonly element: HTMLElement
  private readonly search = el('input', {
    type: 'search',
    placeholder: 'Search patterns',
    ariaLabel: 'Search patterns',
    oninput: () => this.show(ALL),
  })
  private readonly categories = [ALL, ...CATEGORIES].map((name) =>
    button(name, () => ((this.search.value = ''), this.show(name))),
  )
  private readonly find = searcherFor(ITEMS)
  private readonly above = el('div')
  private readonly gallery: HTMLElement
  private readonly cards = new Map<Item, HTMLElement>()
  private readonly fileList: FileList
  private readonly animateWhile: (shown: boolean) => void

  constructor(private readonly app: App) {
    const tiles = new Map(ITEMS.map((item) => [item, this.tileFor(item)]))
    const [gallery, inSight] = createGallery(app, tiles)
    this.gallery = gallery
    this.fileList = new FileList(app)
    for (const [item, { element }] of tiles) {
      const stamp =
        'rle' in item && actionButton(app, 'Stamp', item.name, () => stampPattern(app, patternFor(item)))
      this.cards.set(item, el('div', { className: 'entry' }, element, stamp))
    }
    this.animateWhile = whileShown(app, (signal) =>
      previewPatterns(app.viewer, inSight, (item, image) => tiles.get(item)!.show(image), signal),
    )
    const addFolder = (): void => pick(app, { webkitdirectory: true }, (files) => this.addFiles(files, true))
    this.element = el(
      'div',
      {},
      this.search,
      el('div', { className: 'categories', role: 'group', ariaLabel: 'Categories' }, ...this.categories),
      this.above,
      gallery,
      row(button('Add a folder…', addFolder, 'filled')),
    )
    this.show(ALL)
  }

  setShown(shown: boolean): void {
    this.animateWhile(shown)
    // People start typing at once, and letters would otherwise be shortcuts. A touch screen would raise its keyboard.
    if (!shown || matchMedia('(pointer: coarse)').matches) return
    this.search.focus()
    this.search.select()
  }

  async addFolders(entries: readonly FileSystemEntry[]): Promise<void> {
    await this.add(
      await this.app.session.jobs.run('Listing files', ({ signal }) => filesInFolders(entries, signal)),
    )
  }

  async addFiles(files: readonly File[], isFolder = false): Promise<void> {
    if (!isFolder) return this.add(await filesChosen(files))
    const patterns = files.filter((file) => isPatternPath(file.webkitRelativePath))
    await this.add(patterns.map((file) => collected(file.webkitRelativePath, () => file)))
  }

  async add(all: readonly CollectedFile[]): Promise<void> {
    if (all.length === 0)
      throw new InputError(
        'There are no pattern files there (.rle, .cells, .lif, .life, .mc, .mcl or .rule).',
      )
    const [known, files] = [this.fileList.files, all.filter(({ path }) => !ruleNameIn(path))]
    checkCount(known.size + files.filter(({ path }) => !known.has(path)).length)
    addTables(this.app, all)
    for (const file of files) known.set(file.path, file)
    const tables = all.length - files.length
    this.app.notices.show(
      `Added ${plural(files.length, 'pattern')} to the library’s search${tables ? `, and ${plural(tables, 'rule table')}` : ''}.`,
    )
    // An old search would hide them.
    this.search.value = ''
    this.show(ALL)
    this.search.scrollIntoView({ block: 'nearest' })
    if (tables > 0) await receiveWaiting(this.app)
  }

  private show(category: string): void {
    for (const chip of this.categories) chip.ariaPressed = String(chip.textContent === category)
    const items = this.find(this.search.value).filter(
      (item) => category === ALL || item.category === category,
    )
    const files = category === ALL ? this.fileList.matching(this.search.value) : undefined
    this.above.replaceChildren(...(files ? [files] : items.length === 0 ? [note('Nothing matches.')] : []))
    this.above.hidden = !this.above.firstChild
    this.gallery.replaceChildren(...items.map((item) => this.cards.get(item)!))
  }

  private tileFor(item: Item): Tile {
    const { app } = this
    const open = async (): Promise<void> => {
      if (!('rle' in item)) return (await import('../machines/open-machine.ts')).openMachine(app, item)
      await openPattern(app, explained(item))
      app.session.setRunning(!prefersReducedMotion())
    }
    const tile = createTile(item.name, { width: 3, height: 2 }, () => app.attempt(open))
    Object.assign(once(tile.element), { title: item.about, ariaLabel: `Open ${item.name}` })
    return tile
  }
}
