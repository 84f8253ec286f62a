import { messageOf } from '../../core/errors.ts'
import { isCancellation } from '../../player/jobs.ts'
import { commandButton } from '../kit/command.ts'
import { button, el } from '../kit/dom.ts'

const [INFO_MS, ERROR_MS] = [6000, 15_000]
const MOST_SHOWN = 3

export interface NoticeOptions {
  readonly action?: readonly [label: string, run: () => unknown]
  /** Stays until it is dismissed. */
  readonly sticky?: boolean
  readonly isError?: boolean
}

/** Short messages over the board. */
export class Notices {
  readonly element = el('div', { className: 'notices', ariaLive: 'polite' })

  show(text: string, { action, sticky, isError }: NoticeOptions = {}): void {
    const dismiss = (): void => notice.remove()
    const notice = el(
      'div',
      {
        className: `notice glass${isError ? ' error' : ''}${sticky ? ' sticky' : ''}`,
        role: isError ? 'alert' : 'status',
      },
      el('span', {}, text),
      action && button(action[0], () => (dismiss(), action[1]()), 'filled'),
      commandButton({ label: 'Dismiss', icon: 'close' }, dismiss),
    )
    // A new message takes the place of the same one, and of any passing remark.
    for (const old of this.element.querySelectorAll('.notice')) {
      if (old.firstChild?.textContent === text || !old.matches('.error, .sticky')) old.remove()
    }
    if (this.element.childElementCount >= MOST_SHOWN) this.element.firstElementChild?.remove()
    this.element.append(notice)
    if (!sticky) setTimeout(dismiss, isError || action ? ERROR_MS : INFO_MS)
  }

  error(error: unknown): void {
    if (!isCancellation(error)) this.show(messageOf(error), { isError: true })
  }
}
