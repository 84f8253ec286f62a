import { type Find, rareFinds } from '../../analysis/census/tally.ts'
import { formatCount } from '../../core/numbers.ts'
import { parseRule } from '../../core/rule.ts'
import { parseApgcode } from '../../formats/patterns/apgcode.ts'
import { hashSoupLink } from '../../formats/saved/link.ts'
import type { SearchRecord } from '../../formats/saved/search-record.ts'
import { button, el, note, row } from '../kit/dom.ts'
import { plural } from '../kit/format.ts'
import { offerUndo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { type Described, findRow, nameOf } from './find-row.ts'
import { watchItForm } from './watch-it-form.ts'

const [FIRST_ROWS, MORE_ROWS] = [8, 40]
const PUFFER_SPEED = 500
const KINDS: Record<string, Described['kind']> = {
  l: 'puffer',
  s: 'still life',
  p: 'oscillator',
  q: 'spaceship',
}

/** Opens one of apgsearch's soups, by its id or by its address on Catagolue. */
export async function openHashSoup(app: App, id: string, rule: string): Promise<void> {
  const reading = app.files.read(id.includes('/hashsoup/') ? id : `#${hashSoupLink(id, parseRule(rule))}`)
  await app.send(
    reading.then((doc) => ({
      type: 'open',
      document: { ...doc, palette: undefined, speed: app.session.preferences.value.speed },
    })),
  )
  offerUndo(app, 'A soup has replaced your board.')
}

function describe({ apgcode, name, specimen }: Find): Described {
  const kind = KINDS[apgcode[1]]
  return {
    apgcode,
    name,
    kind,
    period: kind === 'still life' ? 1 : parseInt(apgcode.slice(2)),
    cells: parseApgcode(specimen ? `xq0_${specimen}` : apgcode).cells,
  }
}

/** What a search has found: its rarest objects, and its longest-lived soups. A click opens the soup. */
export class SearchGallery {
  readonly element = el('div')
  private record: SearchRecord | null = null
  private rows = FIRST_ROWS
  /** How often each object has been clicked. Each click shows its next sighting. */
  private readonly visits = new Map<string, number>()

  constructor(private readonly app: App) {
    // The list holds still under the pointer and the focus, so that a click lands on what it was meant for.
    for (const type of ['pointerleave', 'focusout'])
      this.element.addEventListener(type, () => setTimeout(() => this.show(this.record)))
  }

  show(record: SearchRecord | null): void {
    const isInUse =
      this.element.matches(':focus-within') ||
      (this.element.matches(':hover') && matchMedia('(hover)').matches)
    if (record === this.record && isInUse) return
    this.record = record
    this.render()
  }

  private render(): void {
    const { record, app } = this
    if (!record) return this.element.replaceChildren()
    const { tally, root, rule } = record
    const finds = rareFinds(tally, parseRule(rule))
    const play = async (soup: number): Promise<void> => {
      await openHashSoup(app, root + soup, rule)
      app.session.setRunning(true)
    }
    const soupButton = (label: string, soup: number): HTMLElement =>
      Object.assign(
        button(label, () => app.attempt(() => play(soup)), 'filled'),
        { title: root + soup },
      )
    const titled = (title: string, ...items: HTMLElement[]): HTMLElement[] =>
      items.length > 0 ? [el('h4', {}, title), ...items] : []
    const soups = (buttons: HTMLElement[]): HTMLElement[] => (buttons.length > 0 ? [row(...buttons)] : [])
    const more = (): void => {
      this.rows += MORE_ROWS
      this.render()
      this.element.querySelectorAll<HTMLElement>('.find')[this.rows - MORE_ROWS].focus()
    }
    this.element.replaceChildren(
      ...titled(
        'Finds, rarest first',
        ...finds
          .slice(0, this.rows)
          .map((find) =>
            findRow(
              describe(find),
              find.count,
              `1 in ${formatCount(Math.round(tally.soups / find.count) || 1)}`,
              () => app.attempt(() => this.visit(record, find)),
            ),
          ),
      ),
      ...(finds.length > this.rows
        ? [row(button(`Show more of the ${plural(finds.length, 'kind')}`, more, 'filled'))]
        : []),
      ...titled(
        'Longest-lived soups, in generations',
        ...soups(tally.longest.map(({ soup, lifespan }) => soupButton(formatCount(lifespan), soup))),
      ),
      ...titled(
        'Soups that never settled',
        ...soups(tally.unsettled.map((soup) => soupButton(`Soup ${formatCount(soup)}`, soup))),
      ),
      ...(tally.unsettledSoups > 0
        ? [note(`${plural(tally.unsettledSoups, 'soup')} kept going, and what they leave is not counted.`)]
        : []),
    )
  }

  private async visit({ root, rule }: SearchRecord, find: Find): Promise<void> {
    const { app } = this
    const visits = this.visits.get(find.apgcode) ?? 0
    const [{ soup, generation, box }, object] = [
      find.sightings[visits % find.sightings.length],
      describe(find),
    ]
    this.visits.set(find.apgcode, visits + 1)
    app.session.setRunning(false)
    await openHashSoup(app, root + soup, rule)
    if (object.kind === 'puffer') {
      app.session.present({ speed: PUFFER_SPEED })
      return app.session.setRunning(true)
    }
    await watchItForm(
      app,
      { ...app.session.timeline, generation },
      { box, period: object.period },
      nameOf(object),
    )
  }
}
