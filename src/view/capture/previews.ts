// Live thumbnails, to choose a look, a rule, a scene or a pattern by.
import { gridRect } from '../../core/grid.ts'
import { maxBig, minBig, type Rect, rect, type Size } from '../../core/rect.ts'
import type { RulePreset } from '../../core/rules/presets.ts'
import type { Sample } from '../../core/sample.ts'
import { DEFAULT_SOUP } from '../../core/settings.ts'
import { fadeOf, LOOK_NAMES, type LookName, lookOf, paletteOf, trailGenerations } from '../../core/style.ts'
import { soupTimeline } from '../../document/timeline.ts'
import type { LibraryEntry } from '../../library/entry.ts'
import type { MachineEntry } from '../../library/machines.ts'
import { type Scene, sceneDocument } from '../../library/scenes.ts'
import { Connection } from '../../workers/connection.ts'
import type { ThumbnailsApi } from '../../workers/thumbnails.worker.ts'
import { fitted, framing } from '../camera.ts'
import { addSample, coverageFor, type Paint, type Picture } from '../picture.ts'
import { prefersReducedMotion } from '../reduced-motion.ts'
import { Viewer } from '../viewer.ts'

/** Slow enough to leave the device to the board. */
const FRAME_MS = 90
const LOOK_PIXELS_A_CELL = 3
/** The looks' soup is shown between these generations, when it has both ash and fire. */
const [FIRST, LAST] = [60n, 600n]

/** A scene's thumbnail starts with no more trail than this. */
const MAX_LEAD = 24n
/** As far out as each cell still has a block of its own, and so its own colour. */
const SCENE_ZOOM = 0.72

/** Calls `draw` until `signal` aborts, but not while the page is hidden. */
async function animate(draw: () => Promise<void>, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await draw()
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS))
    await new Promise(requestAnimationFrame)
  }
}

const startWorker = (lifetime: AbortSignal): Connection<ThumbnailsApi> =>
  new Connection(
    new Worker(new URL('../../workers/thumbnails.worker.ts', import.meta.url), { type: 'module' }),
    lifetime,
  )

const imageOf = (pixels: Uint8Array, { width, height }: Size): ImageData =>
  new ImageData(new Uint8ClampedArray(pixels), width, height)

/** A small soup in every look, until `signal` aborts. */
export function previewLooks(
  { session: { runs }, stage }: Viewer,
  size: Size,
  show: (look: LookName, image: ImageData) => void,
  signal: AbortSignal,
): Promise<void> {
  const [width, height] = [size.width / LOOK_PIXELS_A_CELL, size.height / LOOK_PIXELS_A_CELL]
  const board = rect(-width / 2, -height / 2, width, height)
  const timeline = soupTimeline({
    ...DEFAULT_SOUP,
    width: 2 * width,
    height: 2 * height,
    density: 0.35,
    seed: 'looks',
  })
  const camera = fitted({ ...stage.camera, ...size, pixelRatio: 1, hexagonal: false }, board)
  return runs.lend({ ...timeline, generation: 0n }, async (run) => {
    const pictures = LOOK_NAMES.map(() => stage.renderer.createPicture())
    const draw = async (): Promise<void> => {
      const isNew = run.generation < FIRST || run.generation >= LAST
      await run.seek(isNew ? FIRST : run.generation + 1n)
      await Promise.all(
        LOOK_NAMES.map(async (look, i) => {
          const paint = {
            ...stage.paint,
            palette: paletteOf(stage.style),
            look,
            fade: fadeOf({ ...stage.style, look }),
            board: null,
          }
          await addSample(
            pictures[i],
            run.engine,
            { rect: board, level: 0 },
            isNew ? 'replaced' : 'advanced',
            paint,
          )
          show(look, imageOf(await pictures[i].capture(camera, paint, { x: 0, y: 0, ...size }), size))
        }),
      )
    }
    await animate(draw, signal).finally(() => pictures.forEach((picture) => picture.dispose()))
  })
}

/** A small soup under each rule that `shown` lists at the time, until `signal` aborts. */
export async function previewRules(
  { stage, lifetime }: Viewer,
  size: Size,
  shown: () => RulePreset[],
  show: (preset: RulePreset, image: ImageData) => void,
  signal: AbortSignal,
): Promise<void> {
  const worker = startWorker(lifetime)
  const draw = async (): Promise<void> => {
    for (const preset of shown())
      show(
        preset,
        imageOf(await worker.call((remote) => remote.next(preset, size, paletteOf(stage.style))), size),
      )
  }
  await animate(draw, signal).finally(() => worker.close())
}

/** The middle of each scene that `shown` lists at the time, from its moment on, until `signal` aborts. */
export async function previewScenes(
  { stage, lifetime }: Viewer,
  size: Size,
  shown: () => Scene[],
  show: (scene: Scene, image: ImageData) => void,
  signal: AbortSignal,
): Promise<void> {
  const worker = startWorker(lifetime)
  const pictures: Picture[] = []
  /** Gives a function that draws the scene one generation further each time. */
  const start = async (scene: Scene): Promise<() => Promise<ImageData>> => {
    const doc = await sceneDocument(scene)
    const [{ rule, grid }, look] = [doc.origin.world, lookOf(doc)]
    const board = gridRect(grid!)
    const screen = { ...stage.camera, ...size, pixelRatio: 1, hexagonal: rule.neighbourhood === 'hexagonal' }
    const camera = {
      ...framing(screen, board, 'fill'),
      zoom: SCENE_ZOOM,
    }
    let generation = maxBig(0n, doc.generation - minBig(MAX_LEAD, trailGenerations(doc)))
    const paint: Paint = {
      palette: paletteOf(doc, rule),
      look,
      fade: fadeOf(doc),
      glow: 0,
      board,
      tiles: false,
      start: 0n,
      isSoup: false,
      isSteady: true,
      burnMap: look === 'burn' ? await worker.call((remote) => remote.burnMap(doc, generation)) : undefined,
    }
    const [picture, coverage] = [stage.renderer.createPicture(), coverageFor(camera, paint)]
    pictures.push(picture)
    const sample = (area: Rect, level: number): Promise<Sample> =>
      worker.call((remote) => remote.sample(doc, generation++, area, level))
    await addSample(picture, { kind: 'cpu', sample }, coverage, 'replaced', paint)
    return async () => {
      do await addSample(picture, { kind: 'cpu', sample }, coverage, 'advanced', paint)
      while (generation <= doc.generation && !signal.aborted)
      return imageOf(await picture.capture(camera, paint, { x: 0, y: 0, ...size }), size)
    }
  }
  const started = new Map<Scene, () => Promise<ImageData>>()
  const draw = async (): Promise<void> => {
    for (const scene of shown()) {
      if (signal.aborted) return
      if (!started.has(scene)) started.set(scene, await start(scene))
      show(scene, await started.get(scene)!())
    }
  }
  await animate(draw, signal).finally(() => {
    worker.close()
    for (const picture of pictures) picture.dispose()
  })
}

/** Each pattern that `shown` lists at the time, until `signal` aborts. With reduced motion, each is drawn once. */
export async function previewPatterns<Item extends LibraryEntry | MachineEntry>(
  { stage, lifetime }: Viewer,
  shown: () => Item[],
  show: (item: Item, image: ImageData) => void,
  signal: AbortSignal,
): Promise<void> {
  const [worker, drawn] = [startWorker(lifetime), new Set<Item>()]
  const draw = async (): Promise<void> => {
    for (const item of shown().filter((each) => !(drawn.has(each) && prefersReducedMotion()))) {
      const { pixels, ...size } = await worker.call((remote) => remote.nextOf(item, paletteOf(stage.style)))
      show(item, imageOf(pixels, size))
      drawn.add(item)
    }
  }
  await animate(draw, signal).finally(() => worker.close())
}
