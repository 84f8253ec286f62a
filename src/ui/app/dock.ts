import { signal } from '@preact/signals-core'
import { commandButton } from '../kit/command.ts'
import { el } from '../kit/dom.ts'
import type { Feature } from './features.ts'

/** Each feature's title, and how it is loaded. */
export type Entries<Features> = {
  [Name in keyof Features]: [title: string, load: () => Promise<Features[Name]>]
}

/** Holds one feature at a time, each loaded when it is first wanted. A sheet has a heading and a close button. */
export class Dock<Features extends Record<string, Feature>> {
  readonly element: HTMLElement
  entries!: Entries<Features>
  private readonly name = signal<keyof Features | null>(null)
  private readonly isSheet: boolean
  private readonly loading: { [Name in keyof Features]?: Promise<Features[Name]> } = {}
  private readonly heading = el('h2')
  private readonly body = el('div', { className: 'body' })
  private shown: Feature | null = null

  constructor(kind: 'sheet' | 'bar' | 'guide') {
    this.isSheet = kind === 'sheet'
    const close = commandButton({ label: 'Close', icon: 'close', keys: ['Escape'] }, () => this.close())
    this.element = this.isSheet
      ? el(
          'div',
          { className: 'sheet glass', role: 'dialog', hidden: true, tabIndex: -1 },
          el('div', { className: 'head' }, this.heading, close),
          this.body,
        )
      : el('div', { className: kind === 'guide' ? kind : '', hidden: true }, this.body)
    // A sheet of text alone must still scroll by keyboard.
    if (this.isSheet) this.body.tabIndex = 0
  }

  get current(): keyof Features | null {
    return this.name.value
  }

  /** The feature, without showing it. A load that failed, as on a dropped connection, is tried again next time. */
  get<Name extends keyof Features>(name: Name): Promise<Features[Name]> {
    return (this.loading[name] ??= this.entries[name][1]().catch((error: unknown) => {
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
    const left = this.shown
    // Whatever a feature does as it closes must not find it still open.
    if (!name) this.name.value = null
    left?.setShown?.(false)
    this.shown = feature
    this.element.hidden = !feature
    this.element.dataset.name = String(name)
    this.body.replaceChildren(...(feature ? [feature.element] : []))
    if (name && this.isSheet) {
      this.heading.textContent = this.element.ariaLabel = this.entries[name][0]
      this.body.scrollTop = 0
      this.element.focus()
    }
    this.name.value = name
    feature?.setShown?.(true)
  }
}
