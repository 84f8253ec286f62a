import { boxOf, objectAt, type ObjectGroup } from '../../analysis/census/report.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Place } from '../../core/rect.ts'
import { isSameMoment, passesThrough } from '../../document/timeline.ts'
import { watch } from '../../session/watch.ts'
import type { Camera } from '../../view/camera.ts'
import { button, el, note, row } from '../kit/dom.ts'
import { formatPercent, plural } from '../kit/format.ts'
import { goTo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { findRow, nameOf } from './find-row.ts'
import { type Census, createHighlights, type Found } from './highlights.ts'
import { watchItForm } from './watch-it-form.ts'

const MAX_ROWS = 100

/** The census, and visiting its objects on the board. */
export class CensusSection implements Feature {
  readonly element: HTMLElement
  private readonly results = el('div')
  private readonly highlight: (found: Found | null, camera: Camera) => void
  private readonly visit = el('div', { className: 'visit', role: 'status' })
  private census: Census | null = null
  private found: Found | null = null

  constructor(private readonly app: App) {
    const { session } = app
    this.element = el(
      'div',
      {},
      row(button('Take a census', () => app.attempt(() => this.take()), 'primary')),
      this.results,
    )
    this.highlight = createHighlights(app.board)
    watch(
      () => app.camera,
      (camera) => this.found && this.highlight(this.found, camera),
    )
    watch(
      () => [session.timeline, session.generation, session.running],
      () => {
        if (this.census && !passesThrough(session.timeline, this.census.moment)) this.forget()
        else if (this.found && !this.isShown(this.found)) this.choose(null)
      },
    )
    this.forget()
  }

  /** Picks out the object that a cell of the paused board belongs to, if it belongs to one. */
  async find({ x, y }: Place): Promise<Found | null> {
    if (!this.census || !this.isShown(this.census)) await this.take()
    const census = this.census && this.isShown(this.census) ? this.census : null
    const object = census && objectAt(census.report, census.moment.origin.world, x, y)
    this.choose(object && { ...census, ...object })
    return this.found
  }

  /** Whether the board on screen is the one that a census was taken of, and is staying. */
  private isShown({ moment }: Census): boolean {
    const { running, document: doc } = this.app.session
    return !running && isSameMoment(doc, moment)
  }

  /** The board pauses, so that it goes on matching its census. */
  async take(): Promise<void> {
    const { session } = this.app
    session.setRunning(false)
    const { pattern, document: moment } = await session.read()
    const census = { moment, report: await this.app.tasks.takeCensus(pattern) }
    if (!passesThrough(session.timeline, census.moment)) return
    const { report } = (this.census = census)
    this.choose(null)
    const total = report.groups.reduce((sum, { count }) => sum + count, 0)
    const { unsettledCells } = report
    const unsettled = unsettledCells > 0 ? ` Unsettled: ${plural(unsettledCells, 'cell')}.` : ''
    const caveat = unsettledCells > 0 ? this.edgeCaveat() : []
    const list = (title: string, groups: ObjectGroup[]): HTMLElement[] => {
      if (groups.length === 0) return []
      const rest =
        groups.length > MAX_ROWS ? [note(`And ${plural(groups.length - MAX_ROWS, 'more kind')}.`)] : []
      return [
        el('h4', {}, title),
        ...groups.slice(0, MAX_ROWS).map((group) => this.groupRow(group, total)),
        ...rest,
      ]
    }
    this.results.replaceChildren(
      el('p', {}, `${plural(total, 'object')} at generation ${formatCount(report.generation)}.${unsettled}`),
      ...caveat,
      ...list('Rare finds', report.groups.filter(({ rare }) => rare).toReversed()),
      ...list(
        'Common objects',
        report.groups.filter(({ rare }) => !rare),
      ),
    )
    this.element.parentElement?.scrollIntoView({ block: 'start' })
  }

  /** Why a board that has settled may still have cells that are in no object. */
  private edgeCaveat(): HTMLElement[] {
    const { world, settling } = this.app.session
    const edges = world.grid?.edges
    if (edges !== 'dead' && !(edges && settling)) return []
    const cells = edges === 'dead' ? 'lean on a dead edge' : 'rely on how the edges are joined'
    return [
      note(
        `Cells that ${cells} count as unsettled even on a settled board, because they would not last on the open plane.`,
      ),
    ]
  }

  private forget(): void {
    this.census = null
    this.choose(null)
    this.results.replaceChildren(note('Names and counts every object on the board.'))
  }

  private groupRow(group: ObjectGroup, total: number): HTMLElement {
    const next = (): void => this.app.attempt(visit)
    const visit = async (): Promise<void> => {
      const census = this.census!
      if (!this.isShown(census)) await goTo(this.app, census.moment.generation)
      if (!this.isShown(census)) return
      const index = this.found?.group === group ? (this.found.index + 1) % group.count : 0
      const found = { ...census, group, index }
      this.choose(found)
      this.app.navigator.flyTo(boxOf(found.report, group, index))
      const watch = button('Watch it form', () => this.app.attempt(() => this.watch(found)), 'filled')
      this.visit.replaceChildren(
        row(`${formatCount(index + 1)} of ${formatCount(group.count)}`, group.count > 1 && onward, watch),
      )
      entry.after(this.visit)
    }
    const onward = el('button', { type: 'button', className: 'filled', onclick: next }, 'Next')
    const entry = findRow(group, group.count, formatPercent(group.count / total), next)
    return entry
  }

  choose(found: Found | null): void {
    this.found = found
    this.visit.remove()
    this.highlight(found, this.app.camera)
  }

  watch({ report, moment, group, index }: Found): Promise<void> {
    return watchItForm(
      this.app,
      moment,
      { box: boxOf(report, group, index), period: group.period },
      nameOf(group),
    )
  }
}
