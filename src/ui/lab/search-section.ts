import { censusRule, hasObjects } from '../../analysis/census/census-rule.ts'
import { emptyTally } from '../../analysis/census/tally.ts'
import { hashSearch, randomRoot, runSearch } from '../../analysis/search/search.ts'
import { openSearch } from '../../analysis/search/stored-search.ts'
import { messageOf } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { LIFE } from '../../core/rule.ts'
import { encodeSearch, type SearchRecord } from '../../formats/saved/search-record.ts'
import { soupWorkers } from '../../workers/soup-workers.ts'
import { button, el, field, note, row, setText } from '../kit/dom.ts'
import { formatRate, plural } from '../kit/format.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { openHashSoup, SearchGallery } from './search-gallery.ts'

const STORAGE_KEY = 'simmer-search'
const KEPT_SIGHTINGS = 5
const MAX_SOUPS = 1e15
/** The search is shown and stored this often, and its speed is taken over this many of those times. */
const [UPDATE_MS, TIMED_UPDATES] = [1000, 10]

/** A search of apgsearch's soups, which the page keeps from one visit to the next. */
export class SearchSection implements Feature {
  readonly element: HTMLElement
  private readonly gallery: SearchGallery
  private readonly status = el('p', { className: 'progress' })
  private readonly detail = note()
  private readonly toggle = button(
    '',
    () => this.app.attempt(() => (this.running ? this.running.abort() : this.run())),
    'primary',
  )
  private readonly renew = button('New search', () => this.app.attempt(() => this.startAfresh()), 'filled')
  private record: SearchRecord | null = null
  private running: AbortController | null = null
  private times: { ms: number; soups: number }[] = []
  private isShown = false
  private problem = ''
  /** What is stored could not be read, and is left alone. */
  private isForeign = false

  constructor(private readonly app: App) {
    this.gallery = new SearchGallery(app)
    const id = el('input', {
      type: 'text',
      spellcheck: false,
      autocapitalize: 'off',
      placeholder: 'k_simmer406',
    })
    const open = (event: Event): void => {
      const { rule } = app.session.world
      event.preventDefault()
      if (id.value.trim())
        app.attempt(() => openHashSoup(app, id.value.trim(), (hasObjects(rule) ? rule : LIFE).name))
    }
    this.element = el(
      'div',
      {},
      note(
        'Runs the 16×16 soups that apgsearch does, and keeps the rarest things they leave. Nothing is uploaded.',
      ),
      row(this.toggle, this.renew),
      this.status,
      this.detail,
      this.gallery.element,
      el(
        'form',
        { onsubmit: open },
        row(
          field('A soup’s id, as on Catagolue', id),
          el('button', { className: 'filled' }, 'Open the soup'),
        ),
      ),
    )
    addEventListener('storage', ({ key }) => app.autosave && key === STORAGE_KEY && this.recall(), {
      signal: app.lifetime,
    })
    addEventListener('pagehide', () => this.running && this.store(), { signal: app.lifetime })
    this.recall()
  }

  setShown(shown: boolean): void {
    this.isShown = shown
    this.render()
  }

  private async startAfresh(): Promise<void> {
    const [old, fresh] = [this.record!, this.newRecord()]
    if (old.tally.soups === 0 && old.rule === fresh.rule) return
    const adopt = (record: SearchRecord): void => {
      this.running?.abort()
      this.running = null
      this.record = record
      this.store()
      this.render()
    }
    adopt(fresh)
    this.app.notices.show(`A new search has replaced the one of ${plural(old.tally.soups, 'soup')}.`, {
      sticky: true,
      actions: [['Undo', () => adopt(old)]],
    })
    await this.run()
  }

  private newRecord(): SearchRecord {
    const rule = censusRule({ rule: this.app.session.world.rule, grid: null }).name
    return { root: randomRoot(), rule, tally: emptyTally(KEPT_SIGHTINGS) }
  }

  private async run(): Promise<void> {
    const { root, rule, tally } = (this.record ??= this.newRecord())
    const running = (this.running = new AbortController())
    this.times = []
    const update = (): void => {
      const ms = performance.now()
      if (ms - (this.times.at(-1)?.ms ?? -Infinity) < UPDATE_MS) return
      this.times = [...this.times.slice(-TIMED_UPDATES), { ms, soups: tally.soups }]
      this.store()
      this.render()
    }
    this.render()
    try {
      const { session, lifetime } = this.app
      const search = hashSearch({ root, rule, soups: MAX_SOUPS })
      await session.jobs.run(
        'Searching soups',
        (job) => runSearch(search, tally, { ...soupWorkers(lifetime), signal: job.signal }, update),
        running.signal,
      )
    } finally {
      if (this.running === running) {
        this.running = null
        this.store()
      }
      this.render()
    }
  }

  /** Takes what is stored. If another tab has written that, the search goes on there and stops here. */
  private recall(): void {
    this.running?.abort()
    this.running = null
    this.keep((storage) => {
      const text = storage.getItem(STORAGE_KEY)
      this.isForeign = true
      this.record = text === null ? null : openSearch(text)
      this.isForeign = false
    })
    this.render()
  }

  private store(): void {
    if (!this.isForeign)
      this.keep((storage) => this.record && storage.setItem(STORAGE_KEY, encodeSearch(this.record)))
  }

  /** Only Simmer's own page stores anything. */
  private keep(use: (storage: Storage) => void): void {
    try {
      if (this.app.autosave) use(localStorage)
      this.problem = ''
    } catch (error) {
      this.problem = ` It cannot be kept in this browser: ${messageOf(error)}`
    }
  }

  private render(): void {
    const { record, running, times } = this
    setText(this.toggle, running ? 'Pause the search' : record ? 'Resume the search' : 'Start a search')
    this.renew.hidden = !record
    const [first, last] = [times[0], times.at(-1)!]
    const rate =
      running && times.length > 1
        ? `, ${formatRate((1000 * (last.soups - first.soups)) / (last.ms - first.ms))} a second`
        : ''
    setText(this.status, record ? `${plural(record.tally.soups, 'soup')}${rate}` : '')
    const objects = [...(record?.tally.byCode.values() ?? [])].reduce((sum, { count }) => sum + count, 0)
    const about =
      record && `${formatCount(objects)} objects under ${record.rule}, from the root ${record.root}.`
    setText(this.detail, `${about ?? ''}${this.problem}`)
    if (this.isShown) this.gallery.show(record)
  }
}
