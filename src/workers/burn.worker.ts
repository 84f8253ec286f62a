// Follows a run on the CPU, to keep its burn map.
import { expose } from 'comlink'
import { BurnRecorder } from '../analysis/burn-recorder.ts'
import type { BurnMap } from '../core/burn.ts'
import type { Timeline } from '../document/timeline.ts'
import { liesOn } from '../engines/replay.ts'

const SLICE_MS = 200

let timeline: Timeline
let recorder: BurnRecorder | null = null

const api = {
  /** Works for a while. Gives the map, or the generation reached if there is more to do, or null if the board is too large. */
  async record(generation: bigint, changed?: Timeline): Promise<BurnMap | bigint | null> {
    timeline = changed ?? timeline
    if (recorder && recorder.replay.generation <= generation && liesOn(recorder.replay.position, timeline))
      await recorder.replay.switchTo(timeline)
    else {
      recorder?.replay.engine.dispose()
      recorder = null
      recorder = await BurnRecorder.start(timeline)
    }
    if (!recorder) return null
    return (await recorder.recordTo(generation, SLICE_MS)) ? recorder.map : recorder.replay.generation
  },
}

export type BurnApi = typeof api

expose(api)
