import type { App } from './app.ts'

/** A second press this soon after a first, and this near to it, is part of the same gesture. */
const [DOUBLE_MS, DOUBLE_PIXELS] = [450, 12]

/** Stops a press from reaching anything, along with the click that follows it. */
export function swallow(root: HTMLElement, press: PointerEvent): void {
  const done = new AbortController()
  const options = { capture: true, signal: done.signal }
  const stop = (event: Event): void => {
    event.stopPropagation()
    event.preventDefault()
  }
  stop(press)
  root.addEventListener('click', (event) => (stop(event), done.abort()), options)
  // A press that became a drag has no click.
  setTimeout(() => {
    for (const type of ['pointerdown', 'keydown']) root.addEventListener(type, () => done.abort(), options)
  })
}

/** While `isOpen`, a press outside `parts` closes a pop-up and does nothing else. */
export function closeOnPressOutside(
  root: HTMLElement,
  parts: readonly Element[],
  isOpen: () => boolean,
  close: () => void,
): void {
  const press = (event: PointerEvent): void => {
    if (!isOpen() || parts.some((part) => event.composedPath().includes(part))) return
    close()
    swallow(root, event)
  }
  root.addEventListener('pointerdown', press, { capture: true })
}

/**
 * The second half of a double-click must not land on whatever has slid under the pointer since the first,
 * nor repeat a button that is marked `once`.
 */
export function guardDoubleClicks({ root, board, gestures }: App): void {
  let first: { event: MouseEvent; control: Element | null } | null = null
  const controlOf = ({ target }: Event): HTMLElement | null =>
    target instanceof Element ? target.closest('button') : null
  const isStray = (event: MouseEvent): boolean => {
    const control = controlOf(event)
    return first !== null && (control !== first.control || control === null || 'once' in control.dataset)
  }
  const followsFirst = ({ timeStamp, clientX, clientY }: MouseEvent): boolean =>
    first !== null &&
    timeStamp - first.event.timeStamp < DOUBLE_MS &&
    Math.hypot(clientX - first.event.clientX, clientY - first.event.clientY) < DOUBLE_PIXELS

  // Only a mouse's clicks are counted by the system, and only after the board has had the press.
  const press = (event: PointerEvent): void => {
    const isTimed = event.pointerType !== 'mouse' || event.composedPath().includes(board)
    if (isTimed && followsFirst(event) && isStray(event)) swallow(root, event)
  }
  const click = (event: MouseEvent): void => {
    if (event.detail > 1 && controlOf(event) && isStray(event)) event.stopPropagation()
    else if (controlOf(event) && event.detail > 0) first = { event, control: controlOf(event) }
  }
  root.addEventListener('pointerdown', press, { capture: true })
  root.addEventListener('click', click, { capture: true })
  gestures.onActedOnce = (event) => (first = { event, control: null })
}
