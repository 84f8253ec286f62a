import { isCancellation, messageOf } from '../../core/errors.ts'
import { watch } from '../../session/watch.ts'
import { commandButton } from '../kit/command.ts'
import { button, el } from '../kit/dom.ts'

const [INFO_MS, ERROR_MS] = [6000, 15_000]
const MOST_SHOWN = 3

export type NoticeAction = readonly [label: string, run: () => unknown]

export interface NoticeOptions {
  readonly actions?: readonly NoticeAction[]
  /** Stays until it is dismissed. */
  readonly sticky?: boolean
  readonly isError?: boolean
  /** Whether it is still true, by the signals that this reads. */
  readonly holds?: () => boolean
  /** Called when it goes, for whatever reason. */
  readonly onGone?: () => void
}

interface Notice extends NoticeOptions {
  readonly text: string
  readonly element: HTMLElement
  readonly timer?: ReturnType<typeof setTimeout>
  readonly stopWatching: () => void
}

/** Short messages over the board. */
export class Notices {
  readonly element = el('div', { className: 'notices', ariaLive: 'polite' })
  private readonly shown = new Set<Notice>()

  constructor(private readonly lifetime: AbortSignal) {
    lifetime.addEventListener('abort', () => this.drop(() => true))
  }

  /** Returns a function that takes it away. */
  show(text: string, options: NoticeOptions = {}): () => void {
    const { actions = [], sticky, isError, holds } = options
    const dismiss = (): void => this.drop((each) => each.element === element)
    const element = el(
      'div',
      { className: `notice glass${isError ? ' error' : ''}`, role: isError ? 'alert' : 'status' },
      el('span', {}, text),
      ...actions.map(([label, run]) => button(label, () => (dismiss(), run()), 'filled')),
      commandButton({ label: 'Dismiss', icon: 'close' }, dismiss),
    )
    if (this.lifetime.aborted || holds?.() === false) {
      options.onGone?.()
      return dismiss
    }
    // A new message takes the place of the same one, and of any passing remark.
    this.drop((old) => old.text === text || !(old.isError || old.sticky))
    this.drop((old) => this.shown.size >= MOST_SHOWN && !(old.isError && old.sticky))
    const timer = sticky ? undefined : setTimeout(dismiss, isError || actions.length > 0 ? ERROR_MS : INFO_MS)
    this.shown.add({ ...options, text, element, timer, stopWatching: watch(() => holds?.(), dismiss) })
    this.element.append(element)
    return dismiss
  }

  error(error: unknown, options: NoticeOptions = {}): () => void {
    return isCancellation(error) ? () => {} : this.show(messageOf(error), { ...options, isError: true })
  }

  dismissErrors(): void {
    this.drop(({ isError, sticky }) => isError === true && !sticky)
  }

  /** Takes away the newest notice, and returns whether there was one. */
  dismissLast(): boolean {
    const last = [...this.shown].at(-1)
    this.drop((notice) => notice === last)
    return last !== undefined
  }

  private drop(goes: (notice: Notice) => boolean): void {
    for (const notice of this.shown) {
      if (!goes(notice)) continue
      this.shown.delete(notice)
      clearTimeout(notice.timer)
      notice.stopWatching()
      notice.element.remove()
      notice.onGone?.()
    }
  }
}
