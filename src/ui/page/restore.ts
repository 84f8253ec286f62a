import { InputError, isCancellation, messageOf } from '../../core/errors.ts'
import { maxBig } from '../../core/rect.ts'
import { ruleOf, type Scene } from '../../core/scene.ts'
import { firstGeneration } from '../../core/timeline.ts'
import { prefersStillness } from '../../view/stillness.ts'
import type { App } from '../shell/app.ts'
import type { Autosave } from '../storage/autosave.ts'
import { getBoard } from '../storage/board-store.ts'
import { catchUp, isSoupOf } from './follow-link.ts'

/** A drawing's address names the autosave that holds it. */
export function boardIn(address: string): string | undefined {
  return /[#&]board=(\w+)/.exec(address)?.[1]
}

/** Brings back an autosave, or says why not and returns false. The one that a reloaded tab left `isNewest`, even beside its address. */
export async function restore(app: App, autosave: Autosave, id: string, isNewest = false): Promise<boolean> {
  const address = location.hash
  try {
    if (await openSaved(app, autosave, id, address, isNewest)) return true
    if (boardIn(address)) {
      const advice = 'Use “Copy link” to share a drawing.'
      app.notices.show(`The drawing that this address names is not in this browser. ${advice}`, {
        sticky: true,
      })
    }
  } catch (error) {
    const message = `The saved board was not opened, and has been left as it is. ${messageOf(error)}`
    if (!isCancellation(error)) app.notices.error(new InputError(message))
  }
  return false
}

async function openSaved(
  app: App,
  autosave: Autosave,
  id: string,
  address: string,
  isNewest: boolean,
): Promise<boolean> {
  const { player } = app
  await autosave.settled()
  const saved = await getBoard(id)
  if (!saved) return false
  const scene = await player.files.read(saved.scene)
  const link =
    address.length > 1 ? await player.files.readLink(address, ruleOf(scene)).catch(() => null) : null
  const soup = scene.history?.timeline.origin.soup ?? scene.soup
  // The address is written at once and the autosave a moment later, so a soup's address may be the newer.
  if (link && !boardIn(address) && !(soup && isSoupOf(link, soup))) return false
  player.interrupt()
  player.setRunning(false)
  await player.open({ ...scene, generation: generationAtHand(scene) }, link?.engine ?? 'auto')
  const { timeline } = player.state
  await autosave.adopt(saved.card, timeline, scene.history !== undefined)
  player.setSpeed(link?.speed ?? saved.card.speed)
  await catchUp(
    app,
    maxBig(firstGeneration(timeline), (isNewest ? undefined : link?.generation) ?? scene.generation),
  )
  player.setRunning((link ? !link.paused : saved.card.running) && !prefersStillness())
  return true
}

/** The generation that a scene can show without running. */
function generationAtHand({ history, pattern }: Scene): bigint {
  return history?.checkpoint?.generation ?? pattern?.generation ?? 0n
}
