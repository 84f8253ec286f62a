import { InputError, isCancellation, messageOf } from '../../core/errors.ts'
import { maxBig } from '../../core/rect.ts'
import { readLink } from '../../formats/saved/link.ts'
import { firstGeneration } from '../../core/timeline.ts'
import { prefersStillness } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import { getBoard } from '../storage/board-store.ts'
import type { Autosave } from '../storage/autosave.ts'
import { catchUp, isSoupOf } from './follow-link.ts'

/** A drawing's address names the autosave that holds it. */
export function boardIn(address: string): string | undefined {
  return /[#&]board=(\w+)/.exec(address)?.[1]
}

/** Brings back an autosave, and runs it on to the generation `reached`. If it cannot, it says why and returns false. */
export async function restore(app: App, autosave: Autosave, id: string, reached?: bigint): Promise<boolean> {
  const address = location.hash
  try {
    if (await openSaved(app, id, address, reached)) {
      await autosave.adopt(id, app.player.state.timeline)
      return true
    }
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

async function openSaved(app: App, id: string, address: string, reached?: bigint): Promise<boolean> {
  const { player } = app
  const saved = await getBoard(id)
  if (!saved) return false
  const scene = await player.files.read(saved.scene)
  const link = address.length > 1 ? await readLink(address).catch(() => null) : null
  // The address is written at once and the autosave a moment later, so a soup's address may be the newer.
  if (link && !boardIn(address) && !(scene.soup && isSoupOf(link, scene.soup))) return false
  player.interrupt()
  player.setRunning(false)
  await player.open(scene.pattern ? scene : { ...scene, generation: 0n }, link?.engine ?? 'auto')
  player.setSpeed(link?.speed ?? saved.card.speed)
  const generation = reached ?? link?.generation ?? scene.generation
  await catchUp(app, maxBig(firstGeneration(player.state.timeline), generation))
  player.setRunning((link ? !link.paused : saved.card.running) && !prefersStillness())
  return true
}
