import { Signal } from '../../core/signal.ts'
import { commandButton } from '../kit/command.ts'
import { el } from '../kit/dom.ts'

/** A part of the interface that loads when it is first opened. */
export interface Feature {
  readonly element: HTMLElement
  /** Called each time it is opened or closed. */
  setShown?(shown: boolean): void
}

/** Holds one feature at a time. With `titles`, it is a sheet with a heading and a close button. */
export class Dock<Features extends Record<string, Feature>> {
  readonly element: HTMLElement
  readonly changed = new Signal()
  current: keyof Features | null = null
  private readonly loaders: { [Name in keyof Features]: () => Promise<Features[Name]> }
  private readonly titles?: Record<keyof Features, string>
  private readonly loading: { [Name in keyof Features]?: Promise<Features[Name]> } = {}
  private readonly heading = el('h2')
  private readonly body = el('div', { className: 'body' })
  private shown: Feature | null = null

  constructor(loaders: Dock<Features>['loaders'], titles?: Record<keyof Features, string>) {
    this.loaders = loaders
    this.titles = titles
    const close = commandButton({ label: 'Close', icon: 'close', keys: ['Escape'] }, () => this.close())
    this.element = titles
      ? el(
          'div',
          { className: 'sheet glass', role: 'dialog', hidden: true, tabIndex: -1 },
          el('div', { className: 'head' }, this.heading, close),
          this.body,
        )
      : el('div', { hidden: true }, this.body)
    // A sheet of text alone must still scroll by keyboard.
    if (titles) this.body.tabIndex = 0
  }

  /** The feature, without showing it. A load that failed, as on a dropped connection, is tried again next time. */
  get<Name extends keyof Features>(name: Name): Promise<Features[Name]> {
    return (this.loading[name] ??= this.loaders[name]().catch((error: unknown) => {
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
    this.body.replaceChildren(...(feature ? [feature.element] : []))
    if (name && this.titles) {
      this.heading.textContent = this.element.ariaLabel = this.titles[name]
      this.body.scrollTop = 0
      this.element.focus()
    }
    feature?.setShown?.(true)
    this.changed.emit()
  }
}
