// Work on files and boards that would otherwise freeze the page.
import { expose, transfer } from 'comlink'
import { takeCensus } from '../../analysis/census/census.ts'
import { findLivelyRule } from '../../analysis/search/lively-rules.ts'
import { proveSettled, settledAt } from '../../analysis/settling/settling.ts'
import type { Cells } from '../../core/cells.ts'
import type { Rect } from '../../core/rect.ts'
import type { Scene } from '../../core/scene.ts'
import { soupCells } from '../../core/soup.ts'
import { inStandardFrame } from '../../core/standard-form.ts'
import { cellsPng, packScene, type PictureOptions } from '../../formats/images/picture.ts'
import { writePattern } from '../../formats/patterns/write.ts'
import { type ReadOptions, readScene } from '../../formats/read.ts'
import { type RuleFiles, withNamedRuleFrom } from '../../formats/rules/find.ts'
import { readLink, sceneLink } from '../../formats/saved/link.ts'
import { encodeScene } from '../../formats/saved/scene-writer.ts'

type LabTasks = typeof import('./lab-tasks.ts')

function inLab<Name extends keyof LabTasks>(name: Name): LabTasks[Name] {
  const task = async (...args: never[]): Promise<unknown> =>
    Reflect.apply((await import('./lab-tasks.ts'))[name], null, args)
  return task as LabTasks[Name]
}

const api = {
  findPeak: inLab('findPeak'),
  findTellingCell: inLab('findTellingCell'),
  identifyPattern: inLab('identifyPattern'),
  pickCells: inLab('pickCells'),
  seriesAsCsv: inLab('seriesAsCsv'),
  seriesOf: inLab('seriesOf'),
  stepCells: inLab('stepCells'),
  readScene: async (data: string | Uint8Array, ruleFiles: RuleFiles, options: ReadOptions) => {
    const scene = await readScene(data, { ...options, ruleFiles })
    // Empty cells may be the shared constant, whose buffers must stay here.
    const cells = scene.pattern?.cells.root ? scene.pattern.cells : null
    return transfer(scene, cells ? [...new Set([cells.nodes.buffer, cells.tiles.buffer])] : [])
  },
  /** Also says whether the scene was small enough for the PNG to carry. */
  cellsPng: async (
    scene: Scene,
    cells: Cells,
    frame: Rect,
    options: PictureOptions,
    onProgress: (share: number) => void,
  ) => {
    const packed = (await packScene(scene)) ?? undefined
    const png = await cellsPng(cells, frame, { ...options, scene: packed, onProgress })
    return transfer({ png, carriesRun: packed !== undefined }, [png.buffer])
  },
  findLivelyRule,
  withNamedRuleFrom,
  inStandardFrame,
  soupCells,
  writePattern,
  encodeScene,
  packScene,
  readLink,
  sceneLink,
  takeCensus,
  proveSettled,
  settledAt,
}

export type TaskApi = typeof api

expose(api)
