// Plays each gallery rule in each look, and measures the brightness of its pictures as WCAG does for flashes.
import { expect, test } from 'vitest'
import { createGrid, gridRect } from '../../src/core/grid.ts'
import { parseRule } from '../../src/core/rule.ts'
import { DEFAULT_SOUP, soupOf } from '../../src/core/settings.ts'
import { fadeOf, LOOK_NAMES, paletteOf } from '../../src/core/style.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { builtInRule } from '../../src/formats/rules/built-in.ts'
import { parseRuleFile } from '../../src/formats/rules/rule-file.ts'
import { RULE_GALLERY } from '../../src/library/rule-gallery.ts'
import { Clock, rhythmFor } from '../../src/session/clock.ts'
import { fitted } from '../../src/view/camera.ts'
import { createGlRenderer } from '../../src/view/gl-renderer.ts'
import { addSample } from '../../src/view/picture.ts'
import { step } from '../support/cells.ts'
import { device } from '../support/gpu.ts'

const [SIDE, FRAMES_A_SECOND, SECONDS] = [96, 60, 2]
const grid = createGrid(SIDE, SIDE)
const board = gridRect(grid)
const camera = fitted({ width: SIDE, height: SIDE, pixelRatio: 1, hexagonal: false }, board)
const renderer = createGlRenderer(device.context.gl.canvas, device)
const LINEAR = Array.from({ length: 256 }, (_, i) =>
  i <= 10 ? i / 255 / 12.92 : ((i / 255 + 0.055) / 1.055) ** 2.4,
)

function luminance(pixels) {
  let sum = 0
  for (let i = 0; i < pixels.length; i += 4)
    sum += 0.2126 * LINEAR[pixels[i]] + 0.7152 * LINEAR[pixels[i + 1]] + 0.0722 * LINEAR[pixels[i + 2]]
  return sum / (pixels.length / 4)
}

/** The most flashes in any second. A flash is a rise and a fall, each of a tenth of full brightness. */
function worstSecond(frames) {
  const turns = []
  let [low, high, direction] = [frames[0].light, frames[0].light, 0]
  for (const { ms, light } of frames) {
    ;[low, high] = [Math.min(low, light), Math.max(high, light)]
    const now = direction <= 0 && light - low >= 0.1 ? 1 : direction >= 0 && high - light >= 0.1 ? -1 : 0
    if (now === 0) continue
    turns.push(ms)
    ;[low, high, direction] = [light, light, now]
  }
  return Math.max(0, ...turns.map((from) => turns.filter((ms) => ms >= from && ms < from + 1000).length)) / 2
}

const INVERT = parseRuleFile(
  '@RULE Invert\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\nvar a={0,1}\nvar b={0,1}\nvar c={0,1}\nvar d={0,1}\n0,a,b,c,d,1\n1,a,b,c,d,0\n',
)

/** For each look, the most flashes in a second of playing. */
async function flashesOf({ rule: name, density }, speed, given) {
  const rule = name === 'Invert' ? INVERT : parseRule(name, builtInRule)
  const rhythm = given ?? rhythmFor(rule, speed)
  const engine = await buildEngine({ rule, grid }, 'cpu')
  await engine.load(soupOf({ ...DEFAULT_SOUP, ...grid, rule, density, seed: 'flash' }))
  const [clock, pictures, lights] = [
    new Clock(),
    LOOK_NAMES.map(() => renderer.createPicture()),
    LOOK_NAMES.map(() => []),
  ]
  for (let frame = 0, generation = 0n; frame < FRAMES_A_SECOND * SECONDS; frame++) {
    const ms = (frame * 1000) / FRAMES_A_SECOND
    const steps = clock.target(generation, speed, ms, rhythm) - generation
    if (steps <= 0n) continue
    await step(engine, steps)
    clock.advanced(steps, ms)
    for (const [i, look] of LOOK_NAMES.entries()) {
      const paint = {
        palette: paletteOf({ palette: 'ember' }, rule),
        look,
        fade: fadeOf({ look }),
        glow: 0,
        board,
        tiles: false,
        start: 0n,
        isSoup: false,
        isSteady: rhythm === 'alternating',
      }
      await addSample(
        pictures[i],
        engine,
        { rect: board, level: 0 },
        generation === 0n ? 'replaced' : 'advanced',
        paint,
      )
      lights[i].push(
        pictures[i]
          .capture(camera, paint, { x: 0, y: 0, width: SIDE, height: SIDE })
          .then((pixels) => ({ ms, light: luminance(pixels) })),
      )
    }
    generation += steps
  }
  const worst = await Promise.all(
    lights.map(async (each) => worstSecond(await Promise.all(each.map((frame) => Promise.resolve(frame))))),
  )
  for (const each of [engine, ...pictures]) each.dispose()
  return Object.fromEntries(LOOK_NAMES.map((look, i) => [look, worst[i]]))
}

test('the measure finds a board that inverts in every picture', async () => {
  expect((await flashesOf({ rule: 'Invert', density: 0.02 }, 20, 'free')).plain).toBeGreaterThan(3)
})

test.each(RULE_GALLERY)('$name flashes at most three times a second in any look', async (preset) => {
  for (const speed of [20, 60])
    expect(
      Object.entries(await flashesOf(preset, speed)).filter(([, flashes]) => flashes > 3),
      `at ${speed}`,
    ).toEqual([])
})
