// Hosts one CPU engine, off the page's thread.
import { expose, transfer } from 'comlink'
import type { Edit, Engine, EngineKind, Start } from '../core/engine.ts'
import type { Rect } from '../core/rect.ts'
import type { World } from '../core/rule.ts'
import { buildEngine } from '../engines/catalogue.ts'

let engine: Engine

const api = {
  create: async (kind: EngineKind, world: World) => void (engine = await buildEngine(world, kind)),
  load: (start: Start) => engine.load(start),
  write: (edit: Edit) => engine.write(edit),
  advance: (...request: Parameters<Engine['advance']>) => engine.advance(...request),
  read: (rect?: Rect) => engine.read(rect),
  stats: () => engine.stats(),
  sample: async (rect: Rect, level: number, isApproximate?: boolean) => {
    const sample = await engine.sample(rect, level, isApproximate)
    return transfer(sample, sample.texels?.length ? [sample.texels.buffer] : [])
  },
}

export type EngineApi = typeof api

expose(api)
