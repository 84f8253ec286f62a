import { CapacityError, InputError } from '../../core/errors.ts'
import { patternOf } from '../../document/document.ts'
import { matcherFor } from '../../library/search.ts'
import type { App } from '../app/app.ts'
import type { CollectedFile } from '../app/features.ts'
import { receive } from '../files/opening.ts'
import { el, note, row, section } from '../kit/dom.ts'
import { plural } from '../kit/format.ts'
import { thumbnail } from '../kit/silhouette.ts'
import { actionButton, openPattern, stampPattern, type Use } from './uses.ts'

const MAX_LISTED_FILES = 40
/** Larger files are not looked into until they are opened, so that searching stays quick. */
const [MAX_PREVIEW_BYTES, MAX_UNPACKED_PREVIEW_BYTES] = [200_000, 2 ** 22]

/** The user's own files in the library. */
export class FileList {
  readonly files = new Map<string, CollectedFile>()
  private previews = new AbortController()

  constructor(private readonly app: App) {}

  /** A section with the files that a query finds, if it finds any. */
  matching(query: string): HTMLElement | undefined {
    const matches = matcherFor(query)
    const files = [...this.files.values()].filter(({ path }) => matches(path))
    const listed = files.slice(0, MAX_LISTED_FILES).map((file) => ({ file, card: this.card(file) }))
    this.previews.abort()
    this.previews = new AbortController()
    void this.preview(listed, this.previews.signal)
    const rest = files.length - listed.length
    const more = rest > 0 && note(`${plural(rest, 'more file')}. Search to narrow them down.`)
    return listed.length > 0 ? section('Your files', ...listed.map(({ card }) => card), more) : undefined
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

  private card(file: CollectedFile): HTMLElement {
    const [{ app }, { path }] = [this, file]
    const name = path.slice(path.lastIndexOf('/') + 1)
    const action = (label: string, use: Use): HTMLElement =>
      actionButton(app, label, name, () =>
        receive(app, {
          ...file,
          name: path,
          async use(doc) {
            const pattern = patternOf(doc)
            if (!pattern) throw new InputError('This file holds no cells.')
            await use(app, { ...pattern, name: pattern.name ?? name })
          },
        }),
      )
    const actions = row(action('Open', openPattern), action('Stamp', stampPattern))
    return el(
      'div',
      { className: 'card' },
      el('div', { className: 'thumbnail' }),
      el('div', {}, el('h4', {}, name), note(path.slice(0, -name.length)), actions),
    )
  }
}
