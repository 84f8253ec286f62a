import { expect, test } from 'vitest'
import { LIFE } from '../../src/core/rule.ts'
import { Clock, rhythmFor } from '../../src/session/clock.ts'
import { ThinnedSeries } from '../../src/session/thinned-series.ts'

/** The generations shown, frame by frame, on a display and a device that keep up. */
function play(speed, hertz, seconds, rhythm, generation = 0n) {
  const clock = new Clock()
  const shown = Array.from({ length: hertz * seconds + 1 }, (_, frame) => {
    const nowMs = (frame * 1000) / hertz
    const target = clock.target(generation, speed, nowMs, rhythm)
    if (target > generation) clock.advanced(target - generation, nowMs)
    return (generation = target > generation ? target : generation)
  })
  return { shown, rate: clock.rate }
}

test.each([24, 60, 144])('a speed is generations a second on a %i Hz display', (hertz) => {
  for (const speed of [1, 5, 60, 500, 20_000]) {
    const { shown, rate } = play(speed, hertz, 100, rhythmFor(LIFE, speed))
    expect(Number(shown.at(-1)) / (100 * speed)).toBeCloseTo(1, 1.6)
    expect(rate / speed).toBeCloseTo(1, 1)
  }
})

test('a steady clock shows only even generations, even from an odd one', () => {
  const later = play(61, 60, 3, 'even', 7n).shown.filter((generation) => generation > 7n)
  expect(later.length).toBeGreaterThan(100)
  expect(later.filter((generation) => generation % 2n === 1n)).toEqual([])
})

test('a long gap between frames is not made up for in a rush', () => {
  const clock = new Clock()
  clock.target(0n, 60, 0, 'free')
  expect(clock.target(0n, 60, 3_600_000, 'free')).toBe(60n)
})

test('a population series of any length keeps its start, its end and a bounded number of points', () => {
  const series = new ThinnedSeries()
  for (let generation = 0; generation <= 200_000; generation += 2) series.add(generation, generation + 1)
  expect(series.generations.length).toBeLessThanOrEqual(1500)
  expect([...series.generations.slice(0, 3), series.generations.at(-1)]).toEqual([0, 2, 4, 200_000])
})

test('a device that fell behind does not race once it can keep up', () => {
  const clock = new Clock()
  for (let nowMs = 0; nowMs < 5000; nowMs += 20) clock.target(0n, 500, nowMs, 'free')
  expect(clock.target(0n, 500, 5000, 'free')).toBe(135n)
})

test('at 60 a second on a 60 Hz screen, every frame gets one generation, and a late frame an odd number', () => {
  const clock = new Clock()
  let generation = 0n
  const stepsAt = (nowMs) => {
    const steps = clock.target(generation, 60, nowMs, 'alternating') - generation
    if (steps > 0n) clock.advanced(steps, nowMs)
    generation += steps > 0n ? steps : 0n
    return steps
  }
  stepsAt(0)
  expect(new Set(Array.from({ length: 60 }, (_, i) => stepsAt(1 + ((i + 1) * 1000) / 60)))).toEqual(
    new Set([1n]),
  )
  expect([1035, 1105, 1122].map((ms) => stepsAt(ms) % 2n)).toEqual([1n, 1n, 1n])
})
