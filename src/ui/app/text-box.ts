import { effect } from '@preact/signals-core'
import { isCancellation } from '../../core/errors.ts'
import { el } from '../kit/dom.ts'
import type { App } from './app.ts'

export interface TextBoxOptions {
  readonly label: string
  readonly title?: string
  readonly inputMode?: string
  /** The true value, as text. */
  readonly read: () => string
  /** Acts on what was typed. It throws to refuse it. */
  readonly commit: (text: string, label: string) => unknown
  /** Acts on the up and down arrows. */
  readonly nudge?: (direction: 1 | -1) => unknown
}

/**
 * A box that shows a value until the user types in it. Enter or leaving commits, and Esc cancels. A refused value
 * stays to be corrected, for as long as its message does.
 */
export function createTextBox(
  app: App,
  { label, title = '', inputMode = 'text', read, commit, nudge }: TextBoxOptions,
): HTMLInputElement {
  const box = el('input', {
    type: 'text',
    ariaLabel: label,
    title,
    inputMode,
    spellcheck: false,
    autocapitalize: 'off',
    autocomplete: 'off',
    autocorrect: false,
    enterKeyHint: 'done',
  })
  let state: 'true' | 'typed' | 'sent' | 'refused' = 'true'
  let dismiss = (): void => {}

  const update = (): void => {
    const text = read()
    if (state === 'true' && box.value !== text) box.value = text
  }
  const become = (next: typeof state): void => {
    state = next
    box.ariaInvalid = state === 'refused' ? 'true' : null
    if (state !== 'refused') dismiss()
    update()
  }
  const send = async (): Promise<boolean> => {
    become('sent')
    try {
      await commit(box.value, label)
    } catch (error) {
      if (!isCancellation(error) && state === 'sent') {
        become('refused')
        dismiss = app.notices.error(error, {
          onGone: () => state === 'refused' && become(box.matches(':focus') ? 'typed' : 'true'),
        })
        return false
      }
    }
    if (state === 'sent') become('true')
    return true
  }

  box.oninput = () => become('typed')
  box.onfocus = () => state === 'true' && box.select()
  box.onblur = () => state === 'typed' && void send()
  box.onkeydown = (event) => {
    const direction = event.key === 'ArrowUp' ? 1 : event.key === 'ArrowDown' ? -1 : 0
    if (event.key === 'Enter' && !event.isComposing) {
      // The focus goes at once, so that the next key is a shortcut, and comes back with a refusal.
      if (state === 'typed' || state === 'refused') void send().then((taken) => taken || box.focus())
      app.board.focus({ preventScroll: true })
    } else if (event.key === 'Escape') {
      become('true')
      app.board.focus({ preventScroll: true })
    } else if (nudge && direction) {
      event.preventDefault()
      become('true')
      app.attempt(() => nudge(direction))
    }
  }
  effect(update)
  return box
}
