// The first screen: a running soup, its controls, and its address.
import { gzipSync } from 'node:zlib'
import { describe, expect, inject, test } from 'vitest'
import { newProfile, SOUP, soupCellsOf, visit } from '../support/page.ts'
import { cellsInImage, decodePng } from '../support/pixels.ts'

/** Presses on a slider, and returns a function that drags it to a share of its length. */
async function grabSlider({ page, slider }, name) {
  const { x, y, width, height } = await slider(name).boundingBox()
  await page.mouse.move(x + width / 2, y + height / 2)
  await page.mouse.down()
  // The knob's middle stops half a knob short of each end.
  return (share) => page.mouse.move(x + 8 + (width - 16) * share, y + height / 2)
}

test('the page opens on a running million-cell soup on the GPU, from under 135 kB and its own host alone', async () => {
  const profile = await newProfile()
  const requests = []
  profile.on('request', (request) => requests.push(request))
  const tab = await visit('', { profile })
  expect(await tab.status()).toMatchObject({
    width: 1024,
    height: 1024,
    engine: 'gpu',
    rule: 'B3/S23',
    edges: 'torus',
    running: true,
  })
  const bodies = await Promise.all(requests.map(async (request) => (await request.response()).body()))
  expect(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0)).toBeLessThan(135_000)

  await expect.poll(tab.generation).toBeGreaterThan(10n)
  await tab.click('Pause')
  const { generation, population } = await tab.status()
  await expect
    .poll(() => tab.page.locator('.readout dd').allTextContents())
    .toEqual([generation.toLocaleString('en-US'), population.toLocaleString('en-US'), 'paused'])
  expect(population).toBe(BigInt((await soupCellsOf(await tab.address(), generation, 'cpu')).length))
  expect(await tab.page.locator('canvas').boundingBox()).toMatchObject(tab.page.viewportSize())
  expect(
    requests.map((request) => request.url()).filter((url) => !url.startsWith(inject('pageAddress'))),
  ).toEqual([])
})

test('with reduced motion, it starts paused', async () => {
  const tab = await visit('#size=64x64', { reducedMotion: 'reduce' })
  expect(await tab.status()).toMatchObject({ running: false, generation: 0n })
})

test('the toolbar steps, restarts and makes new soups', async () => {
  const tab = await visit(SOUP)
  await tab.click('Step', 'Step', 'Step')
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 3))
  expect(await tab.address()).toBe(
    '#size=96x64&density=0.4&seed=tuesday&rule=B3/S23&edges=torus&speed=60&generation=3&paused=1&v=2',
  )
  await tab.click('Restart')
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP))
  await tab.click('New soup')
  await expect.poll(tab.address).not.toContain('tuesday')
  expect(await tab.cells()).toEqual(await soupCellsOf(await tab.address()))
})

test('the soup reseeds while density is dragged, and the whole drag is undone at once', async () => {
  const tab = await visit(SOUP)
  const dragTo = await grabSlider(tab, 'Density')
  await dragTo(0.2)
  await expect.poll(tab.address).toMatch(/density=0\.(19|2)/)
  const thin = await tab.cells()
  expect(thin).toEqual(await soupCellsOf(await tab.address()))
  await dragTo(1.2)
  await expect.poll(tab.status).toMatchObject({ population: 96n * 64n })
  await tab.page.mouse.up()
  await tab.press('ControlOrMeta+z')
  await expect.poll(tab.cells).toEqual(await soupCellsOf(SOUP))
  expect(await tab.control('Density %').inputValue()).toBe('40')
})

test('the speed slider is logarithmic from 1 to max, and keys work after the panel was used', async () => {
  const tab = await visit(SOUP)
  const speed = async () => /speed=(\w+)/.exec(await tab.address())[1]
  const dragTo = await grabSlider(tab, 'Speed')
  for (const [share, expected] of [
    [-0.1, /^1$/],
    [0.5, /^[34]\d\d$/],
    [1, /^max$/],
  ]) {
    await dragTo(share)
    await expect.poll(speed).toMatch(expected)
  }
  await tab.page.mouse.up()
  await tab.press('Space')
  await expect.poll(tab.generation).toBeGreaterThan(1000n)
  await tab.press('Enter')
  expect(await tab.status()).toMatchObject({ running: false })

  await tab.set('Speed', '30')
  await tab.press('+')
  await expect.poll(speed).toBe('60')
  await tab.click('Settings')
  await tab.control('Edges').focus()
  await tab.press('-', '-')
  await expect.poll(speed).toBe('20')
  await tab.click('Restart', 'Step')
  await tab.press('Space')
  expect(await tab.status()).toMatchObject({ running: true })
  await tab.press('?')
  await tab.sees('exactly three comes alive')
})

test('the panel sets the seed, size, edges, rule, patch and symmetry', async () => {
  const tab = await visit(SOUP)
  const choices = {
    Seed: 'a b&c',
    Size: '33 x 31',
    Edges: 'Klein bottle',
    'Patch size': 20,
    Symmetry: 'Mirror',
    'Name or notation': '23/36',
  }
  for (const [label, value] of Object.entries(choices)) await tab.set(label, value)
  const link = '#size=33x31&density=0.4&seed=a%20b%26c&rule=B36/S23&edges=klein&patch=20&symmetry=mirror'
  await expect.poll(tab.address).toContain(link)
  const cells = await tab.cells()
  expect(cells).toEqual(await soupCellsOf(link))
  expect(cells.map((cell) => cell.replace(/^-?\d+/, (x) => String(-1 - x))).sort()).toEqual(cells)

  await tab.showToggles()
  await tab.click('Born with 6')
  expect(await tab.status()).toMatchObject({ rule: 'B3/S23' })
  await tab.click('Seeds', 'Pause')
  await tab.call('seek', 20)
  await expect.poll(tab.address).toContain('rule=B2/S&')
  expect(await tab.cells()).toEqual(await soupCellsOf(await tab.address(), 20))
})

test('changes that are asked for in quick succession build on each other', async () => {
  const tab = await visit(SOUP)
  await tab.showToggles()
  // All within one task, so that none is done before the next is asked for.
  await tab.page.evaluate(() => {
    for (const key of '<<<') dispatchEvent(new KeyboardEvent('keydown', { key }))
    for (const count of [6, 8]) document.querySelector(`[aria-label="Born with ${count}"]`).click()
  })
  await expect.poll(tab.address).toContain('density=0.25&seed=tuesday&rule=B368/S23')
})

describe('links', () => {
  test('a link is followed on load and on change', async () => {
    const [first, second] = [
      '#size=50x40&density=30%&seed=one&rule=B36/S23&edges=dead&generation=25&paused=1',
      '#size=31x33&seed=two&generation=7&paused=1&engine=cpu',
    ]
    const tab = await visit(first)
    expect(await tab.cells()).toEqual(await soupCellsOf(first, 25))
    await tab.follow(second)
    await expect
      .poll(tab.status)
      .toMatchObject({ engine: 'cpu', generation: 7n, rule: 'B3/S23', edges: 'torus' })
    expect(await tab.cells()).toEqual(await soupCellsOf(second, 7))
    await tab.page.goBack()
    await expect.poll(tab.cells).toEqual(await soupCellsOf(first, 25))
  })

  test('a bad link on load is named, and the page still opens', async () => {
    const tab = await visit('#density=lots', { reducedMotion: 'reduce' })
    await tab.sees('density value "lots"')
    expect(await tab.status()).toMatchObject({ width: 1024 })
  })

  test('a bad value, or a board too large for the device, is named and leaves the board', async () => {
    const tab = await visit(`${SOUP}&generation=4`)
    const [cells, address] = [await tab.cells(), await tab.address()]
    for (const [act, message] of [
      [() => tab.set('Size', 'big'), 'size value "big"'],
      [() => tab.set('Size', '0x5'), 'size 0×5'],
      [() => tab.set('Name or notation', 'B9/S23'), 'B9/S23'],
      [() => tab.set('Patch size', '1,5'), 'Patch size value "1,5"'],
      [() => tab.set('Edges', 'Sphere'), 'square board'],
      [() => tab.set('Speed', 'brisk'), 'speed value "brisk"'],
      [() => tab.set('Engine', 'HashLife'), 'only on the unbounded plane'],
      [() => tab.follow('#edges=round'), 'edges value "round"'],
      [() => tab.follow('#size=65536x65536&rule=345/2/256'), 'too large for this device'],
      [() => tab.follow('#v=3'), 'newer version'],
    ]) {
      await act()
      await tab.sees(message)
      await tab.click('Dismiss')
      expect(await tab.cells()).toEqual(cells)
      await expect.poll(tab.address).toContain(address.split('&speed')[0])
    }
    await expect(tab.call('soup', { width: 1.5 })).rejects.toThrow('width value "1.5"')
    expect(await tab.control('Size').inputValue()).toBe('96×64')
    expect(await tab.control('Edges').inputValue()).toBe('Wrap (torus)')
  })
})

test('without WebGL2, a worker runs the same soup on a 2D canvas, and a notice says so', async () => {
  const tab = await visit(`${SOUP}&palette=chalk&view=0,0,3&generation=30`, { flags: ['--disable-webgl2'] })
  await tab.sees('no WebGL2')
  await tab.click('Dismiss')
  expect(await tab.status()).toMatchObject({ engine: 'cpu' })
  expect(
    tab.page
      .workers()
      .map((worker) => worker.url())
      .join(),
  ).toContain('engine.worker')
  const cells = await soupCellsOf(SOUP, 30)
  await expect
    .poll(async () => cellsInImage(decodePng(await tab.page.screenshot()), 3, [48, 32]))
    .toEqual(cells)
  expect(cellsInImage(decodePng((await tab.save('Screenshot')).bytes), 3, [48, 32])).toEqual(cells)
  await tab.click('Play')
  await expect.poll(tab.generation).toBeGreaterThan(40n)
})

test('dispose removes the page and ends its workers', async () => {
  const tab = await visit('#size=64x64&engine=cpu')
  await tab.call('census')
  await tab.call('dispose')
  await tab.press('n')
  expect(await tab.page.locator('main :not(noscript)').count()).toBe(0)
  await expect.poll(() => tab.page.workers()).toEqual([])
  await expect(tab.call('step')).rejects.toThrow('disposed')
})
