import { boxOf, objectAt, type ObjectGroup } from '../../analysis/census/report.ts'
import { formatCount } from '../../core/numbers.ts'
import { expand, maxBig, rect } from '../../core/rect.ts'
import { hasB0 } from '../../core/rule.ts'
import { firstGeneration, isSameMoment, passesThrough } from '../../core/timeline.ts'
import { type Camera, cellAt, type Point } from '../../view/camera.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/features.ts'
import { button, el, note, row, section } from '../kit/dom.ts'
import { formatPercent, plural } from '../kit/format.ts'
import { offsetsWithin } from '../input/gestures.ts'
import { thumbnail } from '../kit/silhouette.ts'
import { type Census, createHighlights, type Found } from './highlights.ts'

const MAX_ROWS = 100
/** "Watch it form" starts this many generations early, at this speed. */
const [LEAD_GENERATIONS, WATCHING_SPEED] = [30n, 6]

const nameOf = ({ name, kind }: ObjectGroup): string => name ?? `Unnamed ${kind}`
const kindOf = ({ kind, period }: ObjectGroup): string =>
  kind === 'still life' ? kind : `${kind}, period ${period}`

/** The census, and visiting its objects on the board. */
export class CensusSection implements Feature {
  readonly element: HTMLElement
  private readonly app: App
  private readonly results = el('div')
  private readonly highlight: (found: Found | null, camera: Camera) => void
  private readonly visit = el('div', { className: 'visit', role: 'status' })
  private census: Census | null = null
  private found: Found | null = null

  constructor(app: App) {
    const { player } = app
    this.app = app
    this.element = section(
      'Census',
      row(button('Take a census', () => app.attempt(() => this.take()), 'primary')),
      this.results,
    )
    this.highlight = createHighlights(app.board)
    player.moved.listen(() => this.found && this.highlight(this.found, player.state.camera))
    player.changed.listen(() => {
      if (this.census && !passesThrough(player.state.timeline, this.census.moment)) this.forget()
      else if (this.found && !this.found.isForming && !this.isShown(this.found)) this.choose(null)
    })
    this.forget()
  }

  setShown(shown: boolean): void {
    if (!shown) this.choose(null)
  }

  /** Says what the object at a point is. */
  async identify(point: Point): Promise<void> {
    const { player, notices } = this.app
    const { camera, world } = player.state
    if (world.rule.family !== 'life-like' || world.strip || world.rule.states > 2 || hasB0(world.rule)) return
    const { x, y } = cellAt(camera, point)
    const reach = Math.min(8, Math.ceil(6 / camera.zoom))
    if ((await player.read(expand(rect(x, y, 1, 1), BigInt(reach)))).pattern.cells.root === 0)
      return this.choose(null)
    if (!this.census || !this.isShown(this.census)) await this.take()
    if (!this.census || !this.isShown(this.census)) return
    const { report, moment } = this.census
    // A finger is wider than a cell, so the nearest object counts.
    const nearest = offsetsWithin(reach)
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
      .reduce<ReturnType<typeof objectAt>>(
        (hit, [dx, dy]) =>
          hit ?? objectAt(report, moment.timeline.origin.world, x + BigInt(dx), y + BigInt(dy)),
        null,
      )
    const found = nearest && { report, moment, ...nearest }
    this.choose(found)
    if (!found) return void notices.show('Those cells have not settled into an object yet.')
    const { group } = found
    const watch = ['Watch it form', () => this.app.attempt(() => this.watch(found))] as const
    notices.show(
      `${nameOf(group)}: ${kindOf(group)} (${group.apgcode}). There ${group.count === 1 ? 'is' : 'are'} ${formatCount(group.count)} on the board.`,
      {
        action: group.kind === 'spaceship' ? undefined : watch,
        holds: () => this.found === found,
        onGone: () => this.found === found && this.choose(null),
      },
    )
  }

  /** Whether the board on screen is the one that a census was taken of, and is staying. */
  private isShown({ moment }: Census): boolean {
    const { state } = this.app.player
    return !state.running && isSameMoment(state, moment)
  }

  /** The board pauses, so that it goes on matching its census. */
  private async take(): Promise<void> {
    const { player } = this.app
    player.setRunning(false)
    const census = await player.census()
    if (!passesThrough(player.state.timeline, census.moment)) return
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
    this.element.scrollIntoView({ block: 'start' })
  }

  /** Why a board that has settled may still have cells that are in no object. */
  private edgeCaveat(): HTMLElement[] {
    const { world, settling } = this.app.player.state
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
    this.results.replaceChildren(note('Names every object on the board. You can also click one.'))
  }

  private groupRow(group: ObjectGroup, total: number): HTMLElement {
    const names = el(
      'span',
      {},
      el('b', {}, nameOf(group)),
      el('small', {}, kindOf(group)),
      el('code', { title: group.apgcode }, group.apgcode),
    )
    const figures = el(
      'span',
      { className: 'figures' },
      el('b', {}, formatCount(group.count)),
      el('small', {}, formatPercent(group.count / total)),
    )
    const next = (): void => this.app.attempt(visit)
    const visit = async (): Promise<void> => {
      const census = this.census!
      if (!this.isShown(census)) await this.app.player.goTo(census.moment.generation)
      if (!this.isShown(census)) return
      const index = this.found?.group === group ? (this.found.index + 1) % group.count : 0
      const found = { ...census, group, index }
      this.choose(found)
      this.app.player.navigator.flyTo(boxOf(found.report, group, index))
      const watch =
        group.kind !== 'spaceship' &&
        button('Watch it form', () => this.app.attempt(() => this.watch(found)), 'filled')
      this.visit.replaceChildren(
        row(`${formatCount(index + 1)} of ${formatCount(group.count)}`, group.count > 1 && onward, watch),
      )
      entry.after(this.visit)
    }
    const onward = el('button', { type: 'button', className: 'filled', onclick: next }, 'Next')
    const entry = el(
      'button',
      { type: 'button', className: 'find', onclick: next },
      thumbnail(group.cells),
      names,
      figures,
    )
    return entry
  }

  private choose(found: Found | null): void {
    this.found = found
    this.visit.remove()
    this.highlight(found, this.app.player.state.camera)
    this.app.notices.dropStale()
  }

  private async watch({ report, moment, group, index }: Found): Promise<void> {
    const { app } = this
    const { player } = app
    const box = boxOf(report, group, index)
    const formed = await player.findFormation(moment, { box, period: group.period })
    if (!passesThrough(player.state.timeline, moment)) return
    player.navigator.flyTo(box, 16n)
    await player.seek(maxBig(firstGeneration(moment.timeline), formed - LEAD_GENERATIONS))
    app.player.borrowSpeed(WATCHING_SPEED)
    player.setRunning(true)
    const forming = { report, moment, group, index, isForming: true }
    this.choose(forming)
    app.notices.show(`${nameOf(group)} forms at generation ${formatCount(formed)}.`, {
      holds: () => this.found === forming,
      onGone: () => this.found === forming && this.choose(null),
    })
  }
}
