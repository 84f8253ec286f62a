import { el, once } from './dom.ts'
import { icon, type IconName } from './icons.ts'

/** Something the user can do. One table of these feeds the keys, the buttons and the help. */
export interface Command<Target> {
  readonly label: string
  /** As `KeyboardEvent.key` spells them, with letters in capitals. `Mod+` is Ctrl or ⌘. */
  readonly keys?: readonly string[]
  readonly icon?: IconName
  /** Holding its key, or clicking quickly, does it again and again. */
  readonly repeats?: boolean
  readonly run: (target: Target) => unknown
}

const KEY_NAMES: Record<string, string> = {
  ' ': 'Space',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
}

export function keyName(key: string): string {
  return KEY_NAMES[key] ?? key.replace('Mod+', /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl+')
}

export function keyOf(event: KeyboardEvent): string | null {
  // On a layout with no Latin letters, a key stands for the letter that it has on a US one.
  const isForeign = /^\p{L}$/u.test(event.key) && !/\p{Script=Latin}/u.test(event.key)
  const typed = (isForeign && /^Key([A-Z])$/.exec(event.code)?.[1]) || event.key
  const key = typed?.length === 1 ? typed.toUpperCase() : typed
  // Many layouts need AltGr or Option for brackets. Windows reports AltGr as Ctrl and Alt together.
  if (event.altKey) return key === '[' || key === ']' ? key : null
  return event.ctrlKey || event.metaKey ? `Mod+${event.shiftKey ? 'Shift+' : ''}${key}` : key
}

/** A button for a command. With an icon it shows no text unless `labelled`. */
export function commandButton(
  command: Omit<Command<never>, 'run'>,
  run: () => void,
  labelled = !command.icon,
): HTMLButtonElement {
  const { label, keys } = command
  const title = keys ? `${label} (${keyName(keys[0])})` : label
  const content = [command.icon && icon(command.icon), labelled && el('span', {}, label)]
  const control = el('button', { type: 'button', title, ariaLabel: label, onclick: run }, ...content)
  return command.repeats ? control : once(control)
}
