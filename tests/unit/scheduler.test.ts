import { describe, expect, test } from 'vitest'
import { Scheduler } from '../../src/view/pacing/scheduler.ts'

/**
 * Plays at max for some seconds on a device that does its work in order at a set rate. A fence is seen `latencyMs` after
 * it passes, at the next of the page's polls, which are a millisecond apart.
 */
function play({
  hertz,
  latencyMs,
  generationMs,
  drawMs = 0.4,
  submitMs = 0.002,
  cameraMoves = false,
  slowsAtMs = Infinity,
  isSoftware = false,
  bunchesFences = false,
}) {
  const [scheduler, periodMs, warmMs, endMs] = [new Scheduler(isSoftware), 1000 / hertz, 1000, 6000]
  const seen = (ms) => Math.ceil(ms + latencyMs)
  const tally = { frames: 0, pictures: 0, busyMs: 0, worstWaitMs: 0 }
  let [waiting, freeMs, pageFreeMs] = [[], 0, 0]
  for (let nowMs = 0; nowMs < endMs; nowMs += periodMs) {
    const counts = nowMs >= warmMs
    tally.frames += counts
    if (nowMs < pageFreeMs) continue
    for (const each of waiting)
      if (each.fenced.drawnMs <= nowMs) scheduler.finished(each.batch, each.fenced, each.costMs)
    waiting = waiting.filter(({ fenced }) => fenced.drawnMs > nowMs)
    scheduler.tick(nowMs)
    const generations = scheduler.room(nowMs, cameraMoves)
    if (generations === 0) continue

    const [begunMs, stepMs] = [
      Math.max(freeMs, nowMs),
      generations * generationMs * (nowMs > slowsAtMs ? 2 : 1),
    ]
    pageFreeMs = nowMs + generations * submitMs
    const steppedMs = Math.max(begunMs + stepMs, pageFreeMs)
    freeMs = steppedMs + drawMs
    const batch = { submittedMs: nowMs, generations }
    scheduler.submitted(batch)
    const fenced = {
      begunMs: seen(begunMs),
      steppedMs: seen(bunchesFences ? freeMs : steppedMs),
      drawnMs: seen(freeMs),
    }
    waiting.push({ batch, fenced, costMs: pageFreeMs - nowMs })
    if (!counts) continue
    tally.pictures++
    tally.busyMs += stepMs
    tally.worstWaitMs = Math.max(tally.worstWaitMs, freeMs - nowMs)
  }
  return {
    use: tally.busyMs / (endMs - warmMs),
    drawn: tally.pictures / tally.frames,
    waitFrames: tally.worstWaitMs / periodMs,
  }
}

describe.each([60, 144])('at %i Hz', (hertz) => {
  // On a GPU of 440 billion cell updates a second, these are boards of 2048², 4096² and 8192².
  const devices = [1, 2, 4, 8].flatMap((latencyMs) =>
    [0.0095, 0.038, 0.15].map((generationMs) => ({ hertz, latencyMs, generationMs })),
  )

  test.each(devices)(
    'with $latencyMs ms of latency and $generationMs ms a generation, max fills the device and the frames',
    (device) => {
      const { use, drawn } = play(device)
      expect(use).toBeGreaterThanOrEqual(0.85)
      expect(drawn).toBeGreaterThanOrEqual(0.9)
      expect(play({ ...device, cameraMoves: true }).waitFrames).toBeLessThanOrEqual(2)
    },
  )

  test('a board whose passes are a third of a frame or more still fills the device', () => {
    expect(play({ hertz, latencyMs: 4, generationMs: 0.6 }).use).toBeGreaterThanOrEqual(0.85)
  })

  test('the queue recovers when generations become dearer', () => {
    const { use, drawn } = play({ hertz, latencyMs: 4, generationMs: 0.038, slowsAtMs: 3000 })
    expect([use >= 0.85, drawn >= 0.9]).toEqual([true, true])
  })

  test('where submitting is the limit, frames are still drawn', () => {
    expect(play({ hertz, latencyMs: 2, generationMs: 0.001, submitMs: 0.004 }).drawn).toBeGreaterThanOrEqual(
      0.9,
    )
  })
})

test('a software renderer spends most of its time on stepping, but answers a moving camera', () => {
  const device = { hertz: 60, latencyMs: 2, generationMs: 0.6, drawMs: 22, isSoftware: true }
  expect(play(device).use).toBeGreaterThanOrEqual(0.85)
  expect(play({ ...device, cameraMoves: true }).waitFrames).toBeLessThanOrEqual(3.5)
})

test('where the fences of a frame are all seen together, stepping still gets half of the time', () => {
  const device = {
    hertz: 60,
    latencyMs: 2,
    generationMs: 6,
    drawMs: 100,
    isSoftware: true,
    bunchesFences: true,
  }
  expect(play(device).use).toBeGreaterThanOrEqual(0.5)
})
