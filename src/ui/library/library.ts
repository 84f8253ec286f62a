import { CapacityError, InputError } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { patternDocument, patternOf } from '../../document/document.ts'
import { isPatternPath, ruleNameIn } from '../../formats/files/file-name.ts'
import { patternFor } from '../../library/entry.ts'
import { CATEGORIES, LIBRARY, type LibraryEntry } from '../../library/patterns.ts'
import { matcherFor } from '../../library/search.ts'
import { pick } from '../files/arrivals.ts'
import { openDocument, receive, receiveWaiting, refit } from '../files/opening.ts'
import { button, el, note, row, section } from '../kit/dom.ts'
import { plural } from '../kit/format.ts'
import { thumbnail } from '../kit/silhouette.ts'
import type { App } from '../app/app.ts'
import type { CollectedFile, LibraryFeature } from '../app/features.ts'
import { addTables, checkCount, collected, filesChosen, filesInFolders } from '../files/collection.ts'

const MAX_LISTED_FILES = 40
/** Larger files are not looked into until they are opened, so that searching stays quick. */
const [MAX_PREVIEW_BYTES, MAX_UNPACKED_PREVIEW_BYTES] = [200_000, 2 ** 22]

export const create = (app: App): LibraryFeature => new Library(app)

/** The built-in patterns and the user's own files, to search, open or stamp. */
class Library implements LibraryFeature {
  readonly element: HTMLElement
  private readonly search = el('input', {
    type: 'search',
    placeholder: 'Search patterns',
    ariaLabel: 'Search patterns',
    oninput: () => this.render(),
  })
  private readonly results = el('div')
  private readonly files = new Map<string, CollectedFile>()
  private readonly cards: Map<LibraryEntry, HTMLElement>
  private previews = new AbortController()

  constructor(private readonly app: App) {
    this.cards = new Map(LIBRARY.map((entry) => [entry, this.entryCard(entry)]))
    const addFolder = (): void => pick(app, { webkitdirectory: true }, (files) => this.addFiles(files, true))
    this.element = el('div', {}, this.search, this.results, row(button('Add a folder…', addFolder, 'filled')))
    this.render()
  }

  /** People start typing at once, and letters would otherwise be shortcuts. A touch screen would raise its keyboard. */
  setShown(shown: boolean): void {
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
    const { notices } = this.app
    if (all.length === 0)
      throw new InputError(
        'There are no pattern files there (.rle, .cells, .lif, .life, .mc, .mcl or .rule).',
      )
    const files = all.filter(({ path }) => !ruleNameIn(path))
    checkCount(this.files.size + files.filter(({ path }) => !this.files.has(path)).length)
    addTables(this.app, all)
    for (const file of files) this.files.set(file.path, file)
    const tables = all.length - files.length
    notices.show(
      `Added ${plural(files.length, 'pattern')} to the library’s search${tables ? `, and ${plural(tables, 'rule table')}` : ''}.`,
    )
    this.render()
    if (tables > 0) await receiveWaiting(this.app)
  }

  private render(): void {
    const matches = matcherFor(this.search.value)
    const groups = CATEGORIES.flatMap((category) => {
      const entries = LIBRARY.filter(
        (entry) =>
          entry.category === category &&
          matches(entry.name, entry.keywords ?? '', category, entry.about, entry.discoverer),
      )
      return entries.length > 0 ? section(category, ...entries.map((entry) => this.cards.get(entry)!)) : []
    })
    const files = [...this.files.values()].filter(({ path }) => matches(path))
    const listed = files.slice(0, MAX_LISTED_FILES).map((file) => ({ file, card: this.fileCard(file) }))
    const rest =
      files.length > listed.length &&
      note(`${plural(files.length - listed.length, 'more file')}. Search to narrow them down.`)
    if (listed.length > 0) groups.unshift(section('Your files', ...listed.map(({ card }) => card), rest))
    this.results.replaceChildren(...(groups.length > 0 ? groups : [note('Nothing matches.')]))
    this.previews.abort()
    this.previews = new AbortController()
    void this.preview(listed, this.previews.signal)
  }

  /** Gives each small file its thumbnail, and marks those that cannot be opened. */
  private async preview(
    listed: { file: CollectedFile; card: HTMLElement }[],
    signal: AbortSignal,
  ): Promise<void> {
    for (const { file, card } of listed) {
      try {
        const size = await file.size()

        if (size > MAX_PREVIEW_BYTES) continue
        const pattern = patternOf(
          await this.app.files.preview(
            await file.read(),
            { maxBytes: MAX_UNPACKED_PREVIEW_BYTES, tableBeside: file.tableBeside },
            signal,
          ),
        )
        if (pattern) card.firstElementChild?.replaceWith(thumbnail(pattern.cells))
      } catch (error) {
        // A file that is too large for a preview may still open.
        if (error instanceof InputError && !(error instanceof CapacityError))
          card
            .querySelector('.row')
            ?.before(el('p', { className: 'refusal' }, `Cannot be opened. ${error.message}`))
      }
      if (signal.aborted) return
    }
  }

  private entryCard(entry: LibraryEntry): HTMLElement {
    const { name, about, discoverer, description } = entry
    const pattern = patternFor(entry)
    return this.card(
      thumbnail(pattern.cells),
      name,
      [el('p', {}, about), note(discoverer)],
      (use) => use({ ...pattern, notes: entry.notes }),
      description !== undefined,
    )
  }

  private fileCard(file: CollectedFile): HTMLElement {
    const { path } = file
    const name = path.slice(path.lastIndexOf('/') + 1)
    return this.card(
      el('div', { className: 'thumbnail' }),
      name,
      [note(path.slice(0, -name.length))],
      (use) =>
        receive(this.app, {
          ...file,
          name: path,
          async use(doc) {
            const pattern = patternOf(doc)
            if (!pattern) throw new InputError('This file holds no cells.')
            await use({ ...pattern, name: pattern.name ?? name })
          },
        }),
    )
  }

  private card(
    picture: Element,
    name: string,
    details: HTMLElement[],
    load: (use: (pattern: Pattern) => Promise<void>) => Promise<void>,
    hasNotes = false,
  ): HTMLElement {
    const { app } = this
    const open = async (pattern: Pattern): Promise<void> => {
      await openDocument(app, patternDocument(pattern))
      if (hasNotes) await app.sheets.open('about')
      else if (app.isCompact) app.sheets.close()
      await refit(app)
    }
    const stamp = async (pattern: Pattern): Promise<void> => {
      app.sheets.close()
      ;(await app.drawing.open('editor')).float(pattern)
    }
    const action = (label: string, use: (pattern: Pattern) => Promise<void>): HTMLElement =>
      Object.assign(
        button(label, () => app.attempt(() => load(use)), 'filled'),
        { ariaLabel: `${label} ${name}` },
      )
    return el(
      'div',
      { className: 'card' },
      picture,
      el('div', {}, el('h4', {}, name), ...details, row(action('Open', open), action('Stamp', stamp))),
    )
  }
}
