import { GpuContext } from '../../src/engines/gpu/context.ts'
import { createGpuEngine, GpuDevice } from '../../src/engines/gpu/device.ts'

export const device = new GpuDevice(new GpuContext(document.createElement('canvas')))
export const createOnGpu = (world) => createGpuEngine(device, world)

/** The GPU engine leaves a sample's texels on the device. */
export async function texelsOf({ width, height }) {
  return new Uint8Array(await device.context.download(device.samples.target, { x: 0, y: 0, width, height }))
}
