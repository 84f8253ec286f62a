// What several controls do alike.
import { clamp } from '../../core/bits.ts'
import { InputError } from '../../core/errors.ts'
import { soupOptions } from '../../formats/saved/link.ts'
import type { Choice, Still } from '../../player/player.ts'
import { isDrawing, type Timeline } from '../../core/timeline.ts'
import type { App } from './app.ts'
import { download } from '../kit/dom.ts'

export function randomSeed(): string {
  const pick = (letters: string): string => letters[Math.floor(Math.random() * letters.length)]
  return Array.from({ length: 4 }, () => pick('bdfgklmnprstvz') + pick('aeiou')).join('')
}

/** A soup in place of whatever is on the board. After a pattern, soups go back to the board and speed that they had. */
export async function makeSoup(app: App, choice: Choice, continues = false): Promise<void> {
  const { player } = app
  const { timeline } = player.state
  const { width, height, edges } = soupOptions(player.state.lastSoup)
  const leavesPlane = !timeline.origin.soup && !timeline.origin.world.grid && !timeline.origin.world.strip
  player.interrupt()
  await player.soup(
    (settings) => ({
      ...(leavesPlane && { width, height, edges }),
      ...(typeof choice === 'function' ? choice(settings) : choice),
    }),
    continues,
  )
  if (!continues) offerUndo(app, 'A soup has replaced your board.')
}

export function nudgeDensity(app: App, by: number): Promise<void> {
  return makeSoup(app, ({ density }) => ({ density: clamp(Math.round((density + by) * 1000) / 1000, 0, 1) }))
}

/** If the run that has just been replaced `matters`, says so, with a button that goes back to it whatever is done next. */
export function offerUndo(app: App, message: string, matters: (left: Timeline) => boolean = isDrawing): void {
  const { player } = app
  const left = player.state.undoesTo
  if (!left || !matters(left)) return
  const goBack = async (): Promise<void> => {
    player.interrupt()
    while (player.canUndoTo(left)) await player.undo()
  }
  app.notices.show(message, {
    action: ['Undo', () => app.attempt(goBack)],
    holds: () => player.canUndoTo(left),
  })
}

export function saveStill(app: App, { png, name, carriesRun }: Still): void {
  download(png, name)
  warnIfBare(app, carriesRun)
}

export function warnIfBare(app: App, carriesRun: boolean): void {
  if (carriesRun) return
  const { origin } = app.player.state.timeline
  app.notices.show(
    'This picture does not carry its board: the cells are too many, and no seed gives them. Save a pattern file to keep them.',
    { sticky: true, holds: () => app.player.state.timeline.origin === origin },
  )
}

/** Puts text or a PNG on the clipboard. It takes a promise, because Safari allows the write only during the click. */
export async function copyToClipboard(
  type: 'text/plain' | 'image/png',
  content: Promise<string | Uint8Array>,
): Promise<void> {
  const blob = content.then((data) => new Blob([data as BlobPart], { type }))
  try {
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ [type]: blob })])])
  } catch (error) {
    await blob
    throw new InputError('The browser did not allow copying to the clipboard.', { cause: error })
  }
}
