// A still is a function of the run, the generation, the view and the look.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decode } from 'fast-png'
import { expect, test } from 'vitest'
import { readDocument } from '../../src/formats/read.ts'
import { outcomeOf, scratchFolder, spawnSimmer } from '../support/command.ts'
import { PHONE, SOUP, visit } from '../support/page.ts'
import { decodePng } from '../support/pixels.ts'

const WINDOW = { viewport: { width: 480, height: 320 } }

/** The largest difference in any channel between two images, over the middle part of each. */
function distance(a, b, width = a.width, height = a.height) {
  let most = 0
  const at = (image, x, y) => image.pixel((image.width - width) / 2 + x, (image.height - height) / 2 + y)
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      most = Math.max(most, ...at(a, x, y).map((value, i) => Math.abs(value - at(b, x, y)[i])))
  return most
}

test.each([
  'size=256x256&view=0,0,2',
  'size=256x256&view=3.5,7,12&look=exposure&glow=0.6&trail=8',
  'size=256x256&view=0,0,2&look=burn',
  'size=700x500&view=0,0,0.25&look=age&rule=345/2/4',
  // Zooming out stops at a pattern 130 pixels wide, so a narrower soup could not get back to this zoom.
  'size=280x32&view=0,0,0.5&edges=unbounded',
])(
  'with %s, a still is the same by link, by steps and after playing, and so is the paused screen',
  async (board) => {
    const link = `#seed=still&paused=1&${board}`
    const linked = await visit(`${link}&generation=150`, WINDOW)
    const still = await linked.picture()
    expect(decodePng(still)).toMatchObject(WINDOW.viewport)

    const tab = await visit(`${link}&speed=400`, WINDOW)
    for (const count of [100, 1, 49]) await tab.call('step', count)
    expect((await tab.picture()).equals(still)).toBe(true)
    await tab.call('play')
    await expect.poll(tab.generation).toBeGreaterThan(400n)
    await tab.call('pause')
    await tab.press(']', '[')
    await tab.call('seek', 150)
    expect((await tab.picture()).equals(still)).toBe(true)
    await expect
      .poll(async () => distance(decodePng(await tab.screen()), decodePng(still)))
      .toBeLessThanOrEqual(1)
  },
)

test.each([2, 0.5])('at zoom %f, a still of any size is as bright as the screen', async (zoom) => {
  const tab = await visit(`#seed=bright&paused=1&generation=300&view=0,0,${zoom}`, WINDOW)
  const brightness = async (times) => {
    const image = decodePng(await tab.picture({ width: 480 * times, height: 320 * times }))
    let sum = 0
    for (let i = 0; i < 100_000; i++)
      sum += image.pixel((i * 7919) % image.width, Math.floor((i * image.height) / 100_000))[0]
    return sum
  }
  expect((await brightness(5)) / (await brightness(1))).toBeCloseTo(1, 1)
})

test('a scene becomes a poster in two taps, with a margin, a caption and its DPI', async () => {
  const tab = await visit(SOUP, PHONE)
  await tab.show('Scenes')
  await tab.click('Day and night')
  const { bytes } = await tab.save('Save a poster')
  const { width, height, pixel } = decodePng(bytes)
  const colours = (y) => new Set(Array.from({ length: width }, (_, x) => pixel(x, y).join())).size
  expect([width, height, colours(100)]).toEqual([3508, 4961, 1])
  expect(Math.min(colours(2000), colours(height - 195))).toBeGreaterThan(3)
  expect(decode(bytes).resolution).toMatchObject({ x: 11_811, y: 11_811, unit: 1 })
  expect((await readDocument(bytes)).origin.soup).toMatchObject({ seed: 'tide' })
})

test('a picture that takes several tiles has no seams, and a bad size is refused', async () => {
  const tab = await visit(
    '#size=3200x1300&seed=tiles&paused=1&generation=6&glow=0.8&trail=4&view=0,0,1',
    WINDOW,
  )
  const [small, { width }] = [decodePng(await tab.picture()), WINDOW.viewport]
  await tab.page.setViewportSize({ width: 3200, height: 1300 })
  await expect.poll(() => tab.page.locator('.board canvas').getAttribute('width')).toBe('3200')
  expect(distance(small, decodePng(await tab.picture()), width, 320)).toBeLessThanOrEqual(1)
  await expect(tab.call('picture', { width: 0, height: 5 })).rejects.toThrow('cannot be 0×5')
  await expect(tab.call('picture', { width: 20_000, height: 5 })).rejects.toThrow('16,384 a side')
})

test.each(['B3/S23', '345/2/4'])('under %s, the command’s Embers is the page’s', async (rule) => {
  const file = join(scratchFolder(), 'soup.png')
  const flags = `--size 96x64 --density 0.4 --seed tuesday --rule ${rule} --generations 70 --scale 2 --look embers`
  const running = outcomeOf(spawnSimmer(['run', ...flags.split(' '), '--out', file]))
  const tab = await visit(`${SOUP}&rule=${rule}&generation=70&glow=0&view=0,0,2`, WINDOW)
  expect(await running).toMatchObject({ status: 0, stderr: '' })
  expect(distance(decodePng(readFileSync(file)), decodePng(await tab.picture()))).toBeLessThanOrEqual(2)
})

test('the command’s GIF can be in Embers, and a look that it lacks is refused', async () => {
  const file = join(scratchFolder(), 'soup.gif')
  const run = (look) =>
    outcomeOf(spawnSimmer(['run', '--size', '64', '--generations', '30', '--look', look, '--out', file]))
  const lastFrameColours = () => {
    const pixels = execFileSync('ffmpeg', [
      '-v',
      'error',
      '-i',
      file,
      '-f',
      'rawvideo',
      '-pix_fmt',
      'rgb24',
      '-',
    ])
    return new Set(
      pixels
        .subarray(-64 * 64 * 3)
        .toString('hex')
        .match(/.{6}/g),
    ).size
  }
  await run('plain')
  expect(lastFrameColours()).toBe(2)
  await run('embers')
  expect(lastFrameColours()).toBeGreaterThan(20)
  expect(await run('age')).toMatchObject({ status: 1, stderr: expect.stringContaining('only on the page') })
})

test('a look, its colours and a repeating torus are chosen in the sheet, and go into links and pictures', async () => {
  const tab = await visit(`${SOUP}&generation=30&view=0,0,2`)
  await tab.show('Looks')
  const thumbnail = () =>
    tab
      .button('Age')
      .locator('canvas')
      .evaluate((canvas) => canvas.toDataURL())
  for (let i = 0; i < 2; i++) await expect.poll(thumbnail).not.toBe(await thumbnail())
  await tab.click('Long exposure', 'Lagoon')
  await tab.control('Trail length').fill('10')
  await tab.control('Active').fill('#ff0000')
  await tab.control('Repeat a torus to fill the window').check()
  await tab.press('Escape')
  await expect
    .poll(tab.address)
    .toContain('palette=lagoon&look=exposure&trail=10&colours=04121a,3f7f86,ff0000,16b3a6,11376b&tile=1')
  const size = tab.page.viewportSize()
  await expect.poll(() => tab.page.locator('.board canvas').getAttribute('width')).toBe(String(size.width))
  const still = await tab.picture()
  const { pixel } = decodePng(still)
  const rowFrom = (left) => Array.from({ length: 192 }, (_, x) => pixel(left + x, 100))
  expect(rowFrom(0)).toEqual(rowFrom(192))
  expect(new Set(rowFrom(0).map(String)).size).toBeGreaterThan(3)

  const friend = await visit('#size=64x64&paused=1')
  await friend.drop('still.png', still)
  await expect.poll(friend.generation).toBe(30n)
  expect(await friend.address()).toContain('look=exposure&trail=10&colours=')
})
