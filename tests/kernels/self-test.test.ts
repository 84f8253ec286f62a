// Each test plants a fault in one shader, as a bad driver might. The cells must never come out wrong unnoticed.
import { expect, onTestFinished, test } from 'vitest'
import { parseWorld } from '../../src/core/rule.ts'
import { GpuContext } from '../../src/engines/gpu/context.ts'
import { createGpuEngine, GpuDevice } from '../../src/engines/gpu/device.ts'
import { ContextLostError, DriverFaultError } from '../../src/engines/gpu/errors.ts'
import { step } from '../support/cells.ts'
import { compare, soupFor } from '../support/engine-contract.ts'

function deviceWith(alter) {
  const context = new GpuContext(document.createElement('canvas'))
  const { gl } = context
  const setSource = gl.shaderSource.bind(gl)
  gl.shaderSource = (shader, source) => setSource(shader, alter(source, gl))
  onTestFinished(() => context.dispose())
  return new GpuDevice(context)
}

function faulty(right, wrong) {
  let planted = false
  onTestFinished(() => expect(planted, 'the fault was planted').toBe(true))
  return deviceWith((source) => {
    planted ||= source.includes(right)
    return source.replace(right, wrong)
  })
}

test.each([
  ['dead edges', ':P200,150', 'y >= 0 && y < u_size.y ? ~0u : 0u', '0u'],
  ['a partial word', ':P200,150', 'spanMask(-left, u_size.x - left)', 'spanMask(-left, 32)'],
  ['a border', ':K200*,150', 'if (flips.x) words = reversed(words);', ''],
  ['a fold', ':T200,100', '(inside + 1u)', '0u'],
  ['seeding', ':T256,256', '0x846ca68bu', '0x846ca68du'],
  ['counting', ':T256,256', 'population += popcount(cells);', 'population += popcount(cells >> 1);'],
  ['bounds', ':P200,150', 'first.y + greatest(drop)', 'greatest(rise)'],
  ['sampling cells', ':T256,256', '1u << uint(cell.x & 31)', '1u << uint(cell.x & 15)'],
  ['sampling blocks', ':T256,256', 'counts += popcount(cells);', ''],
  ['compiling', ':T256,256', 'out uvec4 o_count;', 'nonsense'],
  ['symmetry', '', 'if (transposes) flips = flips.yx;', 'words.x = 0u;'],
])('a fault in %s is found', async (_, grid, right, wrong) => {
  const world = parseWorld(`B3/S23${grid}`)
  const loading = createGpuEngine(faulty(right, wrong), world).then((engine) =>
    engine.load(soupFor(world, 'fault')),
  )
  await expect(loading).rejects.toThrow(DriverFaultError)
})

test.each([
  ['comparing', 'vec4(notEqual(sides, uvec4(0u)))', 'vec4(0.0)'],
  ['waking', 'int dx = -1; dx <= 1', 'int dx = 0; dx <= 0'],
  ['the deep kernel', 'generation < u_generations', 'generation < u_generations - 1'],
])('with a fault in %s, the engine does without and is still exact', (_, right, wrong) => {
  const device = faulty(right, wrong)
  const script = async (both, world) => {
    await both((engine) => engine.load(soupFor(world, 'thin', 0.05)))
    for (let i = 0; i < 6; i++) await both((engine) => step(engine, 64))
  }
  return compare((world) => createGpuEngine(device, world), 'B3/S23:T256,256', script, 'cpu')
})

test.each([1, 2, 3, 5, 8])('a context that is lost at shader %i is reported as lost', async (count) => {
  let shaders = 0
  const device = deviceWith((source, gl) => {
    if (++shaders === count) gl.getExtension('WEBGL_lose_context').loseContext()
    return source
  })
  await expect(createGpuEngine(device, parseWorld('B3/S23:T64,64'))).rejects.toThrow(ContextLostError)
})

test('programs that have not been drawn for long are deleted, and come back when they are', async () => {
  const { context } = deviceWith((source) => source)
  const programs = []
  const create = context.gl.createProgram.bind(context.gl)
  context.gl.createProgram = () => programs[programs.push(create()) - 1]
  const [area, target] = [
    { x: 0, y: 0, width: 1, height: 1 },
    context.createTarget([context.createTexture(1, 1)]),
  ]
  const passes = Array.from({ length: 80 }, (_, i) =>
    context.pass(`out vec4 o; void main() { o = vec4(${i + 1}.0 / 255.0); }`),
  )
  for (const pass of [...passes, passes[0]]) pass(target, area, {})
  expect(programs.filter((program) => context.gl.isProgram(program)).length).toBeLessThanOrEqual(64)
  expect(new Uint8Array(await context.download(target, area))[0]).toBe(1)
})
