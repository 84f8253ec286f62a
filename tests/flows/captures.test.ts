// The page's GIFs and videos, decoded by Debian's ffmpeg and ffprobe, and a picture of a very large board.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/command.ts'
import { GLIDER_RLE, SOUP, soupCellsOf, visit } from '../support/page.ts'
import { cellsInImage, imageOf } from '../support/pixels.ts'

const [WIDTH, HEIGHT] = [540, 320]
const CLIP = {
  'From generation': 5,
  'To generation': 39,
  'Generations a frame': 3,
  'Frames a second': 10,
  'Size in pixels': `${WIDTH}x${HEIGHT}`,
}

/** The clip is half the size of the view, so its cells are two pixels wide. */
async function prepare() {
  const tab = await visit(`${SOUP}&palette=chalk&view=0,0,4&generation=20`)
  await tab.show('Save and share')
  for (const [label, value] of Object.entries(CLIP)) await tab.set(label, value)
  await tab.control('Loop').uncheck()
  return tab
}

function decode({ name, bytes }, frames = 12, rate = 10) {
  const path = join(scratchFolder(), name)
  writeFileSync(path, bytes)
  const run = (program, args) =>
    execFileSync(program, ['-v', 'error', '-i', path, ...args.split(' ')], { maxBuffer: 2 ** 26 })
  const { streams, format } = JSON.parse(
    String(run('ffprobe', '-count_frames -show_streams -show_format -of json')),
  )
  expect(streams).toMatchObject([{ width: WIDTH, height: HEIGHT, nb_read_frames: String(frames) }])
  expect(Number(format.duration)).toBeCloseTo(frames / rate)
  const pixels = run('ffmpeg', '-fps_mode passthrough -f rawvideo -pix_fmt rgb24 -')
  return Array.from({ length: frames }, (_, i) =>
    imageOf(pixels.subarray(i * WIDTH * HEIGHT * 3), WIDTH, HEIGHT, 3),
  )
}

test('a GIF has every frame, with the right cells, and leaves the board alone', async () => {
  const tab = await prepare()
  for (const [i, frame] of decode(await tab.save('Save GIF')).entries())
    expect(cellsInImage(frame, 2, [48, 32])).toEqual(await soupCellsOf(SOUP, 5 + 3 * i))
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 20))
})

test('a video has every frame, and its last shows the right cells', async () => {
  const tab = await prepare()
  // Twelve frames would last under two seconds, so the last is held.
  const last = decode(await tab.save('Save video'), 20).at(-1)
  const rounded = { ...last, pixel: (x, y) => [last.pixel(x & ~1, y & ~1)[0] > 127 ? 255 : 0] }
  expect(cellsInImage(rounded, 2, [48, 32])).toEqual(await soupCellsOf(SOUP, 38))
})

test('a looping clip starts where it was asked to, and is not trimmed while a glider is still to come', async () => {
  const tab = await prepare()
  await tab.control('Loop').check()
  const [first] = decode(await tab.save('Save GIF'))
  expect(cellsInImage(first, 2, [48, 32])).toEqual(await soupCellsOf(SOUP, 5))

  await tab.call('open', '#CXRLE Pos=-150,-100\nx = 3, y = 3\nbo$2bo$3o!')
  await tab.follow('#view=0,0,4&paused=1')
  await expect.poll(async () => (await tab.view()).zoom).toBe(4)
  for (const [label, value] of [
    ['From generation', 0],
    ['To generation', 440],
    ['Generations a frame', 40],
  ])
    await tab.set(label, value)
  expect(cellsInImage(decode(await tab.save('Save GIF'))[8], 2, [135, 80])).toHaveLength(5)
})

test('a clip follows the spaceship that the screen follows', async () => {
  const tab = await prepare()
  await tab.call('open', GLIDER_RLE)
  for (const [label, value] of [
    ['From generation', 0],
    ['To generation', 4400],
    ['Generations a frame', 400],
  ])
    await tab.set(label, value)
  for (const { pixel } of decode(await tab.save('Save GIF')))
    expect(
      Array.from({ length: 3600 }, (_, i) => pixel(240 + (i % 60), 130 + Math.floor(i / 60))[0]).some(
        (red) => red > 200,
      ),
    ).toBe(true)
})

test('the default GIF of a toad is the whole view, and its two phases', async () => {
  const tab = await visit(`${SOUP}&palette=chalk`)
  await tab.call('open', 'x = 4, y = 2\nb3o$3o!')
  await tab.show('Save and share')
  const middles = decode(await tab.save('Save GIF'), 2, 20).map(({ pixel }) =>
    Array.from(
      { length: 3600 },
      (_, i) => pixel(WIDTH / 2 - 30 + (i % 60), HEIGHT / 2 - 30 + Math.floor(i / 60))[0],
    ).join(),
  )
  expect(middles[0]).not.toBe(middles[1])
})

test('a clip with no period fades into its start, and its first frame has trails', async () => {
  const tab = await prepare()
  await tab.control('Loop').check()
  await tab.control('Size in pixels').focus()
  expect(await tab.page.locator('.overlay .frame').getAttribute('d')).toContain('h1080v640')
  const frames = decode(await tab.save('Save GIF'))
  const shades = ({ pixel }) =>
    new Set(Array.from({ length: 192 }, (_, x) => pixel(WIDTH / 2 - 96 + x, HEIGHT / 2)[0])).size
  expect([shades(frames[0]), shades(frames.at(-1)) > 2]).toEqual([2, true])

  await tab.follow(`${SOUP}&look=embers&view=0,0,4`)
  await expect.poll(tab.generation).toBe(0n)
  for (const [label, value] of Object.entries(CLIP)) await tab.set(label, value)
  await tab.control('Loop').uncheck()
  expect(shades(decode(await tab.save('Save GIF'))[0])).toBeGreaterThan(3)
})

test('a long clip can be cancelled, and one past the limit is refused', async () => {
  const tab = await prepare()
  await tab.set('To generation', 10 ** 6)
  await tab.click('Save GIF')
  await tab.sees('the limit is 10,000')
  await tab.set('To generation', 30_000)
  await tab.click('Save GIF', 'Cancel')
  await tab.page.getByRole('progressbar').waitFor({ state: 'detached' })
  expect(await tab.generation()).toBe(20n)
})

test('a screenshot of a drawing too large for it to carry is saved with a warning', async () => {
  const tab = await visit('#size=12288x12288&paused=1&view=0,0,12')
  await tab.show('Drawing')
  await tab.page.mouse.click(300, 300)
  await tab.save('Screenshot')
  await tab.sees('does not carry its board')
})
