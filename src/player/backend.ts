import type { Engine, EngineKind } from '../core/engine.ts'
import type { World } from '../core/rule.ts'
import { buildEngine } from '../engines/catalogue.ts'
import { GpuContext } from '../engines/gpu/context.ts'
import { createGpuEngine, GpuDevice } from '../engines/gpu/device.ts'
import { createCanvasRenderer } from '../view/canvas-renderer.ts'
import { createGlRenderer } from '../view/gl-renderer.ts'
import type { Renderer } from '../view/picture.ts'
import { createRemoteEngine } from './workers/remote-engine.ts'

/** What this browser can run and draw with. After a lost context, a new one is made. */
export interface Backend {
  readonly renderer: Renderer
  readonly device: GpuDevice | null
  /** Why there is no device, for the user. */
  readonly notice?: string
}

export async function createBackend(): Promise<Backend> {
  const canvas = document.createElement('canvas')
  let reason = 'This browser has no WebGL2'
  try {
    const device = new GpuDevice(new GpuContext(canvas))
    reason = 'This device’s graphics driver failed Simmer’s self-test'
    if (await device.works()) return { device, renderer: createGlRenderer(canvas, device) }
    device.context.dispose()
  } catch {
    // Whatever went wrong, the CPU can stand in.
  }
  const notice = `${reason}, so Life runs on the CPU. The cells are the same, only slower.`
  return { device: null, renderer: createCanvasRenderer(document.createElement('canvas')), notice }
}

/** An engine of the kind asked for, or with none asked for, the best for the job. */
export function createEngine({ device }: Backend, world: World, kind?: EngineKind): Promise<Engine> {
  const gpu = device ? (wanted: World) => createGpuEngine(device, wanted) : undefined
  return buildEngine(world, kind, { gpu, elsewhere: createRemoteEngine })
}
