import { NO_POPULATIONS, type Scene } from '../../core/scene.ts'
import { stylingIn } from '../../core/style.ts'
import {
  patternTimeline,
  soupBehind,
  soupTimeline,
  type Twin,
  twinAt,
  withTwin,
} from '../../core/timeline.ts'
import { viewpointOf } from '../../view/camera.ts'
import type { Parts } from '../parts.ts'

/** In its turn in the queue: what is on screen. Cells are left out above `maxCells`, or `maxSoupCells` if a seed gives them. */
export async function sceneOf(
  { foreground, stage, runs }: Parts,
  maxCells: number,
  maxSoupCells = maxCells,
): Promise<Scene> {
  const { run } = foreground
  const soup = soupBehind(run.moment)
  // A count narrows what has to be read to the cells' bounding box.
  if (run.queryCells > run.boardCells) await run.count()
  const pattern = run.boardCells < (soup ? maxSoupCells : maxCells) ? await run.read() : undefined
  // A twin is given by the board that it branched from. Earlier edits stay out, since they may have been erased.
  const twin = twinAt(run)
  const { world, about } = run.timeline.origin
  const branch =
    twin?.isPure && pattern && !soup
      ? await runs.boardAt({ ...run.moment, generation: twin.generation })
      : undefined
  const start = branch ? patternTimeline({ ...about, ...world, ...branch }) : soup && soupTimeline(soup)
  return {
    generation: run.generation,
    soup,
    pattern,
    ...(twin && start && { history: { timeline: withTwin(start, twin), populations: NO_POPULATIONS } }),
    viewpoint: viewpointOf(stage.camera),
    palette: stage.style.palette,
    // The default glow depends on the device, and the scene may be opened on another.
    styling: stylingIn({ ...stage.style, glow: stage.paint.glow || stage.style.glow }),
  }
}

/** The same for a link. One with a twin has the cells from which that branched off, and none can carry edits made since. */
export async function linkSceneOf(parts: Parts, maxCells: number): Promise<{ scene: Scene; twin?: Twin }> {
  const { timeline } = parts.foreground.run
  const [scene, twin] = [await sceneOf(parts, maxCells, 0), twinAt(parts.foreground.run)]
  if (!twin?.isPure) return { scene }
  const pattern = scene.pattern && {
    ...scene.pattern,
    ...(await parts.runs.boardAt({ timeline, generation: twin.generation })),
  }
  return { scene: { ...scene, pattern }, twin }
}
