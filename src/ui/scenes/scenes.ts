import { effect, signal } from '@preact/signals-core'
import { type Scene, SCENES } from '../../library/scenes.ts'
import { previewScenes } from '../../view/capture/previews.ts'
import { PAPERS } from '../../view/capture/poster.ts'
import { screenshot } from '../../view/capture/stills.ts'
import { prefersReducedMotion } from '../../view/reduced-motion.ts'
import { saveStill } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { button, el, note, row } from '../kit/dom.ts'
import { createGallery, createTile, whileShown } from '../looks/tile.ts'
import { startWatching } from '../watch/start.ts'
import { openScene } from '../watch/open-scene.ts'

const THUMBNAIL = { width: 240, height: 150 }

/** The gallery of scenes, and the way from one to a poster. */
export function create(app: App): Feature {
  const { session } = app
  const chosen = signal<{ scene: Scene; holds: () => boolean } | null>(null)
  const current = (): Scene | undefined => (chosen.value?.holds() ? chosen.value.scene : undefined)
  let opening = Promise.resolve()
  const choose = app.latest(async (scene: Scene) => {
    await (opening = openScene(app, scene))
    chosen.value = { scene, holds: app.whileUnchanged() }
    session.setRunning(!prefersReducedMotion())
  })
  const tiles = new Map(
    SCENES.map((scene) => [scene, createTile(scene.name, THUMBNAIL, () => choose(scene))]),
  )
  const [gallery, inSight] = createGallery(app, tiles)
  gallery.classList.add('smooth')
  effect(() => {
    for (const [scene, { element }] of tiles) element.ariaPressed = String(scene === current())
  })

  const savePoster = async (): Promise<void> => {
    await opening.catch(() => {})
    const paper = PAPERS[app.root.clientWidth > app.root.clientHeight ? 'A3 poster' : 'A3 poster, upright']
    const options = { ...paper, hasMargin: true, hasCaption: true, title: current()?.name }
    saveStill(app, await session.query(() => screenshot(app.viewer, options)))
  }
  const tour = (): Promise<void> => {
    app.tours.value = true
    return startWatching(app)
  }
  const actions = row(
    button('Save a poster', () => app.attempt(savePoster), 'primary'),
    button('Watch them all', () => app.attempt(tour), 'filled'),
  )
  actions.classList.add('pinned')
  const animate = (signal: AbortSignal): Promise<void> =>
    previewScenes(app.viewer, THUMBNAIL, inSight, (scene, image) => tiles.get(scene)!.show(image), signal)
  return {
    element: el(
      'div',
      {},
      actions,
      gallery,
      note('The poster is A3 at 300 DPI. “Save and share” has other sizes.'),
    ),
    setShown: whileShown(app, animate),
  }
}
