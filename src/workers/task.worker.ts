// Work on files and boards that would otherwise freeze the page.
import { expose, transfer } from 'comlink'
import { takeCensus } from '../analysis/census/census.ts'
import { findLivelyRule } from '../analysis/search/lively-rules.ts'
import { findSettling } from '../analysis/settling/settling.ts'
import type { Cells } from '../core/cells.ts'
import type { Rect } from '../core/rect.ts'
import { soupCells } from '../core/soup.ts'
import { inStandardFrame } from '../core/standard-form.ts'
import { cellsIn, type Document } from '../document/document.ts'
import { cellsPng, packForPng, type PictureOptions } from '../formats/images/picture.ts'
import { writePattern } from '../formats/patterns/write.ts'
import { readDocument, type ReadOptions } from '../formats/read.ts'
import { type RuleFiles, withNamedRuleFrom } from '../formats/rules/find.ts'
import { encodeDocument } from '../formats/saved/board-writer.ts'
import { packLink } from '../formats/saved/link-writer.ts'
import { readLink } from '../formats/saved/link.ts'

type LabTasks = typeof import('./lab-tasks.ts')

function inLab<Name extends keyof LabTasks>(name: Name): LabTasks[Name] {
  const task = async (...args: never[]): Promise<unknown> =>
    Reflect.apply((await import('./lab-tasks.ts'))[name], null, args)
  return task as LabTasks[Name]
}

const api = {
  buildMachine: inLab('buildMachine'),
  faultIn: inLab('faultIn'),
  findPeak: inLab('findPeak'),
  findSensitiveCell: inLab('findSensitiveCell'),
  forecast: inLab('forecast'),
  identifyPattern: inLab('identifyPattern'),
  pickCells: inLab('pickCells'),
  seriesAsCsv: inLab('seriesAsCsv'),
  seriesOf: inLab('seriesOf'),
  stepCells: inLab('stepCells'),
  readDocument: async (data: string | Uint8Array, ruleFiles: RuleFiles, options: ReadOptions) => {
    const doc = await readDocument(data, { ...options, ruleFiles })
    // Empty cells may be the shared constant, whose buffers must stay here.
    const buffers = cellsIn(doc).flatMap(({ root, nodes, tiles }) =>
      root ? [nodes.buffer, tiles.buffer] : [],
    )
    return transfer(doc, [...new Set(buffers)])
  },
  /** Also says whether the document was small enough for the PNG to carry. */
  cellsPng: async (
    doc: Document,
    cells: Cells,
    frame: Rect,
    options: PictureOptions,
    onProgress: (share: number) => void,
  ) => {
    const packed = packForPng(doc) ?? undefined
    const png = await cellsPng(cells, frame, { ...options, board: packed, onProgress })
    return transfer({ png, carriesRun: packed !== undefined }, [png.buffer])
  },
  findLivelyRule,
  withNamedRuleFrom,
  inStandardFrame,
  soupCells,
  writePattern,
  encodeDocument,
  packForPng,
  readLink,
  packLink,
  takeCensus,
  findSettling,
}

export type TaskApi = typeof api

expose(api)
