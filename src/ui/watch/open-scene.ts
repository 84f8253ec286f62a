import { gridRect } from '../../core/grid.ts'
import { DEFAULT_SPEED, soupOptions } from '../../core/settings.ts'
import { presentationOf } from '../../document/document.ts'
import { type Scene, sceneDocument } from '../../library/scenes.ts'
import { framing } from '../../view/camera.ts'
import { makeSoup } from '../app/actions.ts'
import type { App } from '../app/app.ts'

/** Starts a scene's soup, in its style and at its speed. Neither those nor its density become the user's own. */
export async function startScene(app: App, scene: Scene, seed?: string): Promise<void> {
  const doc = await sceneDocument(scene)
  const options = soupOptions(doc.origin.soup!)
  await makeSoup(app, { ...options, seed: seed ?? options.seed }, true)
  const { view: _, speed = DEFAULT_SPEED, ...style } = presentationOf(doc)
  app.session.present({ ...style, speed })
  app.navigator.jump(framing(app.camera, gridRect(doc.origin.world.grid!), 'fill'))
}

/** Goes to a scene's moment. */
export async function openScene(app: App, scene: Scene): Promise<void> {
  const { generation } = await sceneDocument(scene)
  await startScene(app, scene)
  await app.session.dispatch({ type: 'seek', generation })
}
