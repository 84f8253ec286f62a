import { Signal } from '../../core/signal.ts'
import { commandButton } from '../kit/command.ts'
import { el } from '../kit/dom.ts'
import type { Feature } from './features.ts'

/** Holds one feature at a time, each loaded when it is first wanted. A sheet has a heading and a close button. */
export class Dock<Features extends Record<string, Feature>> {
  readonly element: HTMLElement
  readonly changed = new Signal()
  current: keyof Features | null = null
  private readonly isSheet: boolean
  private readonly lifetime: AbortSignal
  private readonly entries: {
    [Name in keyof Features]?: { title: string; load(): Promise<Features[Name]> }
  } = {}
  private readonly loading: { [Name in keyof Features]?: Promise<Features[Name]> } = {}
  private readonly heading = el('h2')
  private readonly body = el('div', { className: 'body' })
  private shown: Feature | null = null

  constructor(kind: 'sheet' | 'bar', lifetime: AbortSignal) {
    this.isSheet = kind === 'sheet'
    this.lifetime = lifetime
    const close = commandButton({ label: 'Close', icon: 'close', keys: ['Escape'] }, () => this.close())
    this.element = this.isSheet
      ? el(
          'div',
          { className: 'sheet glass', role: 'dialog', hidden: true, tabIndex: -1 },
          el('div', { className: 'head' }, this.heading, close),
          this.body,
        )
      : el('div', { hidden: true }, this.body)
    // A sheet of text alone must still scroll by keyboard.
    if (this.isSheet) this.body.tabIndex = 0
  }

  /** `build` is never called after the app is disposed, so what it starts always hears of the end. */
  register<Name extends keyof Features, Code>(
    name: Name,
    title: string,
    fetch: () => Promise<Code>,
    build: (code: Code) => Features[Name],
  ): void {
    const load = async (): Promise<Features[Name]> => {
      const code = await fetch()
      this.lifetime.throwIfAborted()
      return build(code)
    }
    this.entries[name] = { title, load }
  }

  /** The feature, without showing it. A load that failed, as on a dropped connection, is tried again next time. */
  get<Name extends keyof Features>(name: Name): Promise<Features[Name]> {
    return (this.loading[name] ??= this.entries[name]!.load().catch((error: unknown) => {
      delete this.loading[name]
      throw error
    }))
  }

  async open<Name extends keyof Features>(name: Name): Promise<Features[Name]> {
    const feature = await this.get(name)
    if (this.current !== name) this.swap(name, feature)
    return feature
  }

  async toggle(name: keyof Features): Promise<void> {
    if (this.current === name) this.close()
    else await this.open(name)
  }

  close(): void {
    if (this.current) this.swap(null, null)
  }

  private swap(name: keyof Features | null, feature: Feature | null): void {
    this.shown?.setShown?.(false)
    this.current = name
    this.shown = feature
    this.element.hidden = !feature
    this.element.dataset.name = String(name)
    this.body.replaceChildren(...(feature ? [feature.element] : []))
    if (name && this.isSheet) {
      this.heading.textContent = this.element.ariaLabel = this.entries[name]!.title
      this.body.scrollTop = 0
      this.element.focus()
    }
    feature?.setShown?.(true)
    this.changed.emit()
  }
}
