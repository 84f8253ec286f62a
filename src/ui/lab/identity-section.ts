import { hasObjects } from '../../analysis/census/census-rule.ts'
import { boxOf } from '../../analysis/census/report.ts'
import { factsOf, forumPost, headlineOf } from '../../analysis/identity/identity.ts'
import { forEachCell, measure, NO_CELLS } from '../../core/cells.ts'
import { InputError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { type Pattern, withoutHistory } from '../../core/pattern.ts'
import { expand, type Place, rect } from '../../core/rect.ts'
import { worldIn } from '../../core/rule.ts'
import { isSameMoment, type Moment, passesThrough, sparksAt } from '../../document/timeline.ts'
import { watch } from '../../session/watch.ts'
import { cellAt, type Point } from '../../view/camera.ts'
import { button, el, link, note, row } from '../kit/dom.ts'
import { thumbnail } from '../kit/silhouette.ts'
import { copyToClipboard, goTo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import type { CensusSection } from './census-section.ts'
import { factList } from './fact-list.ts'

/** A forum post of more cells than this would be too long to send. */
const MAX_POSTED_CELLS = 50_000n

/** Says what the board, a selection or a clicked object is. */
export class IdentitySection implements Feature {
  readonly element: HTMLElement
  private readonly card = el('div', { role: 'status' })
  /** The board that the card is about, or is about to be. */
  private asked: Moment | null = null
  private working = new AbortController()

  constructor(
    private readonly app: App,
    private readonly census: CensusSection,
  ) {
    const start = button('Identify', () => app.attempt(() => this.identifyChosen()), 'primary')
    const hint = note('Identifies the selection, or else the whole board. You can also click any object.')
    this.element = el('div', {}, hint, row(start), this.card)
    watch(
      () => app.session.timeline,
      () => {
        if (!this.asked || passesThrough(app.session.timeline, this.asked)) return
        this.asked = null
        this.working.abort()
        this.card.replaceChildren()
      },
    )
  }

  /** Identifies the object or the activity at a point, and says whether there was any. */
  async identifyAt(point: Point): Promise<boolean> {
    const { session, notices } = this.app
    const [{ camera }, { world }] = [this.app, session]
    const { rule } = withoutHistory({ ...world, cells: NO_CELLS, generation: 0n })
    const reach = BigInt(Math.min(8, Math.ceil(6 / camera.zoom)))
    const cell = hasObjects(rule) && !world.strip && (await this.liveCellNear(cellAt(camera, point), reach))
    if (!cell) {
      this.census.choose(null)
      return false
    }
    const found = await this.census.find(cell)
    const { pattern, document: moment } = await session.read()
    const target = found
      ? { box: boxOf(found.report, found.group, found.index), period: found.group.period }
      : cell
    const live = withoutHistory(pattern)
    const cells = await this.app.tasks.runAsJob('Identifying', (worker) =>
      worker.pickCells(worldIn(live), live.cells, target),
    )
    const picked = cells && { rule, grid: null, cells, generation: 0n }
    if (!picked) {
      notices.show('Those cells are part of a large commotion. Wait for it to settle, or select a part.', {
        holds: () => isSameMoment(session.document, moment),
      })
      return false
    }
    // The block of a gun stands for the whole gun.
    const isAlone =
      found && measure(picked.cells).bounds!.width <= boxOf(found.report, found.group, found.index).width
    if (!isAlone) this.census.choose(null)
    const extras = isAlone
      ? [
          note(
            `There ${found.group.count === 1 ? 'is' : 'are'} ${formatCount(found.group.count)} on the board.`,
          ),
          button('Watch it form', () => this.app.attempt(() => this.census.watch(found)), 'filled'),
        ]
      : [note('This is what these cells would do on their own.')]
    await this.show(picked, moment, ...extras)
    return true
  }

  /** A finger is wider than a cell, so the nearest counts. The board pauses if there is one, so that it stays there. */
  private async liveCellNear({ x, y }: Place, reach: bigint): Promise<Place | null> {
    const { session } = this.app
    const window = expand(rect(x, y, 1, 1), reach)
    const { pattern, document: moment } = await session.read(window)
    let [nearest, least]: [Place | null, number] = [null, Infinity]
    forEachCell(withoutHistory(pattern).cells, window, (u, v) => {
      const distance = Math.hypot(u - Number(reach), v - Number(reach))
      if (distance < least)
        [nearest, least] = [{ x: window.x + BigInt(u), y: window.y + BigInt(v) }, distance]
    })
    if (nearest && session.running) await goTo(this.app, moment.generation)
    return nearest
  }

  private async identifyChosen(): Promise<void> {
    const { session, drawing } = this.app
    const selected = drawing.current ? (await drawing.get('editor')).selected : null
    const { pattern, document: moment } = await session.read(selected ?? undefined)
    const { rule, cells, generation } = pattern
    if (cells.root === 0)
      throw new InputError(`There are no cells ${selected ? 'in the selection' : 'on the board'}.`)
    this.census.choose(null)
    const since = generation > 0n ? `, from generation ${formatCount(generation)}` : ''
    if (selected)
      await this.show(
        { rule, grid: null, cells, generation },
        moment,
        note(`The selection on its own${since}.`),
      )
    else {
      const caption = note(`The whole board${since}${sparksAt(moment) ? ', if no more sparks fell' : ''}.`)
      await this.show({ ...worldIn(pattern), cells, generation }, moment, caption)
    }
  }

  private async show(
    pattern: Pattern,
    moment: Moment,
    caption?: HTMLElement,
    action?: HTMLElement,
  ): Promise<void> {
    const { app } = this
    this.asked = moment
    this.working.abort()
    const { signal } = (this.working = new AbortController())
    const identity = await app.tasks.runAsJob(
      'Identifying',
      (worker, onProgress) => worker.identifyPattern(pattern, onProgress),
      signal,
    )
    signal.throwIfAborted()
    const copy = async (): Promise<void> => {
      const rle = app.files.write({ ...pattern, generation: 0n }, 'rle')
      await copyToClipboard(
        'text/plain',
        rle.then((bytes) => forumPost(identity, new TextDecoder().decode(bytes))),
      )
      app.notices.show('Copied, with the pattern in a code block.')
    }
    const { catagolue } = identity
    const fitsPost = measure(pattern.cells).population <= MAX_POSTED_CELLS
    this.card.replaceChildren(
      el(
        'div',
        { className: 'card' },
        thumbnail(pattern.cells),
        el('div', {}, el('h4', {}, headlineOf(identity)), caption),
      ),
      factList(factsOf(identity)),
      row(fitsPost && button('Copy for the forum', () => app.attempt(copy), 'filled'), action),
      ...(catagolue ? [note(link(catagolue, 'Look it up on Catagolue'))] : []),
    )
    this.card.scrollIntoView({ block: 'nearest' })
  }
}
