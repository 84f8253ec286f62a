// The camera that follows, watch mode, stirring, the rule gallery, the lesson and embedding.
import { describe, expect, inject, test } from 'vitest'
import { measure } from '../../src/core/cells.ts'
import { SCENES } from '../../src/library/scenes.ts'
import { cellsOf } from '../support/cells.ts'
import { EMPTY, GLIDER_RLE, HOLD_MS, newProfile, PHONE, SOUP, soupCellsOf, visit } from '../support/page.ts'
import { cardsOf, draw } from '../support/storage.ts'

/** Nothing is born or dies under this rule, so what is stirred in stays. */
const FROZEN = '#size=256x256&density=0&rule=B/S012345678&view=0,0,2'

/** How many pixels the middle of the cells is from the middle of the view. */
async function offCentre(tab) {
  const [{ bounds }, view] = [measure((await tab.board()).cells), await tab.view()]
  return (
    view.zoom *
    Math.hypot(Number(bounds.x + bounds.width / 2n - view.x), Number(bounds.y + bounds.height / 2n - view.y))
  )
}

describe('the camera', () => {
  test.each(['no-preference', 'reduce'])(
    'keeps an opened glider in view until it is taken, with motion set to %s',
    async (reducedMotion) => {
      const tab = await visit(SOUP, { reducedMotion })
      await tab.call('open', GLIDER_RLE)
      await tab.call('step', 400)
      await expect.poll(() => offCentre(tab)).toBeLessThan(100)
      await tab.press('ArrowLeft')
      const { x } = await tab.view()
      await tab.call('step', 400)
      await tab.frames(10)
      expect((await tab.view()).x).toBe(x)
    },
  )

  test('follows a spaceship that is clicked, round a torus', async () => {
    const tab = await visit(SOUP)
    await tab.call('open', 'x = 3, y = 3, rule = B3/S23:T200,200\nbo$2bo$3o!')
    await tab.press(']')
    await tab.dab([[0, 1]])
    await tab.sees('Following this spaceship')
    for (const generations of [200, 400]) {
      // A zoom about some other place does not let go of it.
      const { zoom } = await tab.view()
      await tab.page.mouse.move(200, 200)
      await tab.page.mouse.wheel(0, 60)
      await expect.poll(async () => (await tab.view()).zoom).toBeLessThan(zoom)
      await tab.call('step', generations)
      await expect.poll(() => offCentre(tab)).toBeLessThan(20)
    }
  })

  test('fits a pattern into the part of a small screen that a card leaves free', async () => {
    const tab = await visit(SOUP, { ...PHONE, viewport: { width: 667, height: 375 } })
    await tab.call('open', GLIDER_RLE)
    await tab.press('x')
    await tab.button('End the twin').waitFor()
    await tab.call('pause')
    await tab.press('f')
    const [card, { at }] = [await tab.control('Twin').boundingBox(), await tab.view()]
    const cells = (await tab.cells()).map((cell) => at(...cell.split(',').map(Number)))
    expect(Math.min(...cells.map(([x]) => x))).toBeGreaterThan(card.x + card.width + 50)
  })

  test('flies to the one place where something is happening, or says that there is none', async () => {
    const tab = await visit(SOUP)
    const rest = 'x = 1600, y = 903, rule = B3/S23:T2048,2048\n2o$2o5$3o894$'
    await tab.call('open', `${rest}1598b2o$1597b2o$1598bo!`)
    await tab.press('a')
    await expect.poll(async () => (await tab.view()).x).toBeGreaterThan(780n)
    expect((await tab.view()).y).toBeGreaterThan(430n)
    await tab.call('open', `${rest}2o$2o!`)
    await tab.press('a')
    await tab.sees('Nothing is happening')
  })
})

test('a soup that has burnt low can be kept simmering with one tap, which the readout and the lab then say', async () => {
  const tab = await visit('#size=128x128&seed=low&speed=3000', PHONE)
  await tab.button('Keep it simmering').tap()
  await tab.sees('Sparks are on')
  await tab.show('Soup lab')
  await tab.click('Stop the sparks')
  await tab.page.getByText('Sparks are on').waitFor({ state: 'hidden' })
  await tab.press('Escape')
  await tab.button('What is left?').tap()
  await tab.sees('Blinker')
})

describe('watch mode', () => {
  test('hides the controls, starts a new soup when one settles, and ends with a key', async () => {
    const tab = await visit('#size=32x32&seed=first&speed=2000&watch=1')
    expect(await tab.button('New soup').isVisible()).toBe(false)
    await expect.poll(tab.address, { timeout: 60_000 }).not.toContain('seed=first')
    expect(await tab.address()).toContain('watch=1')
    await tab.press('Space')
    await tab.button('New soup').waitFor()
    expect(await tab.status()).toMatchObject({ running: true })
    expect(await tab.address()).not.toContain('watch')
  })

  test('shows captions, ends on the burn map, and lets the speed and screenshot keys work', async () => {
    const tab = await visit('#size=48x48&density=0&speed=10&watch=1')
    await tab.press('-')
    await expect.poll(tab.address).toContain('speed=5')
    await Promise.all([tab.page.waitForEvent('download'), tab.press('s')])
    await tab.sees('The burn map')
    await tab.press('Space')
    await tab.button('New soup').waitFor()
    expect(await tab.address()).not.toContain('look=burn')
    expect(await tab.page.locator('.caption').count()).toBe(0)
  })

  test('tours the scenes by name', async () => {
    const tab = await visit('#size=32x32&density=0&speed=600&watch=1&tour=1')
    expect(SCENES.map(({ name }) => name)).toContain(await tab.page.locator('.caption h2').textContent())
  })

  test('never replaces a drawing, and the tap that ends it does nothing else', async () => {
    const tab = await visit(EMPTY)
    await draw(tab, ['OO', 'OO'])
    await tab.page.clock.install()
    await tab.click('Watch')
    await tab.button('Watch').waitFor({ state: 'hidden' })
    await expect.poll(() => tab.page.locator('.settled').textContent()).toContain('Settled')
    for (let second = 0; second < 30; second++) await tab.page.clock.fastForward(1000)
    await tab.page.mouse.click(200, 200)
    await tab.sees('Settled at generation 0')
    expect(await tab.cells()).toEqual(cellsOf(['OO', 'OO']))
  })
})

describe('stirring', () => {
  const population = async (tab) => Number((await tab.status()).population)

  test('a click splashes, a hold paints, a drag only pans, and stirs undo, rewind and take no drawing’s place', async () => {
    const tab = await visit(FROZEN)
    const { mouse } = tab.page
    await expect.poll(tab.generation).toBeGreaterThan(0n)
    await mouse.click(540, 320)
    await expect.poll(() => population(tab)).toBeGreaterThan(100)
    const splashed = await tab.cells()

    await mouse.move(400, 200)
    await mouse.down()
    await expect.poll(() => population(tab)).toBeGreaterThan(splashed.length)
    const held = await population(tab)
    await mouse.move(450, 200)
    await expect.poll(() => population(tab)).toBeGreaterThan(held)
    await mouse.move(650, 200, { steps: 3 })
    await mouse.up()
    expect([measure((await tab.board()).cells).bounds.width > 120n, (await tab.view()).x]).toEqual([true, 0n])
    await tab.press('ControlOrMeta+z')
    expect(await tab.cells()).toEqual(splashed)

    await mouse.move(400, 400)
    await mouse.down()
    await mouse.move(500, 400)
    await tab.outlast(HOLD_MS)
    await mouse.up()
    expect([await tab.cells(), (await tab.view()).x]).toEqual([splashed, -50n])
    await tab.reload()
    expect([await tab.cells(), await cardsOf(tab, 'drawing')]).toEqual([splashed, []])
    await tab.call('pause')
    await tab.call('seek', 0)
    expect(await tab.cells()).toEqual([])
  })

  test('a hold and a flick launch gliders that way', async () => {
    const tab = await visit('#size=2048x2048&density=0&view=0,0,2&speed=1', PHONE)
    await tab.touchAfter(HOLD_MS, [
      [250, 400],
      [200, 350],
      [150, 300],
    ])
    await expect.poll(() => population(tab)).toBeGreaterThan(0)
    await tab.call('pause')
    const before = measure((await tab.board()).cells).bounds
    await tab.call('step', 40)
    expect(measure((await tab.board()).cells).bounds).toEqual({
      ...before,
      x: before.x - 10n,
      y: before.y - 10n,
    })
    expect((await tab.call('census')).objects).toMatchObject([{ name: 'Glider', count: 5 }])
  })
})

test('a rule is chosen from live thumbnails, or by key', async () => {
  const tab = await visit(SOUP)
  await tab.show('Rules')
  const thumbnail = () =>
    tab
      .button('HighLife')
      .locator('canvas')
      .evaluate((canvas) => canvas.toDataURL())
  for (let i = 0; i < 2; i++) await expect.poll(thumbnail).not.toBe(await thumbnail())
  await tab.click('HighLife')
  await expect.poll(tab.address).toContain('density=0.375&seed=tuesday&rule=B36/S23')
  await tab.press('Escape', 'j')
  await expect.poll(tab.status).toMatchObject({ rule: 'B3678/S34678', running: true })
  for (const key of ['m', 'h']) {
    const { rule } = await tab.status()
    await tab.press(key)
    await expect.poll(async () => (await tab.status()).rule).not.toBe(rule)
  }
})

test('J passes over rules that the edges refuse, and a rule from the gallery keeps its name', async () => {
  const tab = await visit('#size=64x64&edges=unbounded&rule=B368/S245&paused=1')
  await tab.press('j')
  await tab.sees(/Rule: (AntiLife|tlife)/)
  await tab.call('soup', { rule: 'Fireworks', edges: 'klein' })
  await tab.press('j')
  await expect.poll(async () => (await tab.status()).rule).not.toBe('2/13/21')
  expect([(await tab.status()).rule[0] === 'R', await tab.notices()]).toEqual([false, []])
  await tab.call('soup', { rule: 'B3/S1234' })
  await tab.sees('Rule: Mazectric (B3/S1234)')
})

test('the lesson goes from three cells to a million, and skipping it brings the board back', async () => {
  const tab = await visit(`${SOUP}&generation=5`, PHONE)
  await tab.button(/Game of Life/).tap()
  await tab.sees('1 of 6')
  await expect.poll(tab.cells).toEqual([])
  await tab.button('Skip').tap()
  await expect.poll(tab.cells).toEqual(await soupCellsOf(SOUP, 5))

  await tab.button(/Game of Life/).tap()
  await expect.poll(tab.cells).toEqual([])
  const { at } = await tab.view()
  for (const x of [-1, 0, 1]) await tab.page.touchscreen.tap(...at(x, 0))
  const fates = async () => (await tab.page.locator('.fate').allTextContents()).sort()
  await expect.poll(fates).toEqual(['1dies', '1dies', '2lives', '3born', '3born'])
  const onward = () => tab.page.locator('.lesson .primary').tap()
  await onward()
  await expect.poll(tab.cells).toEqual(cellsOf(['O', 'O', 'O'], 0, -1))
  for (const text of ['This is a glider', 'Bill Gosper', 'a million random cells']) {
    await onward()
    await tab.sees(text)
  }
  await onward()
  await expect.poll(tab.status).toMatchObject({ width: 96, generation: 5n, running: false })
  expect(await cardsOf(tab, 'drawing')).toEqual([])
})

test('the embed code shows the board alone in another page, which still scrolls', async () => {
  const tab = await visit(`${SOUP}&generation=9`)
  await tab.show('Save and share')
  await tab.click('Copy embed code')
  await tab.sees('The embed code is copied')
  const host = await (await newProfile({ reducedMotion: 'reduce' })).newPage()
  await host.goto(new URL('host/', inject('pageAddress')).href)
  await host.evaluate(
    (code) => (document.body.innerHTML = `${code}<div style="height: 3000px"></div>`),
    await tab.clipboard(),
  )
  const frame = await (await host.locator('iframe').elementHandle()).contentFrame()
  await frame.waitForFunction(() => window.simmer)
  expect(await frame.evaluate(() => window.simmer.status())).toMatchObject({ width: 96, generation: 9n })
  expect(await frame.getByRole('button').count()).toBe(0)
  await host.mouse.move(300, 200)
  await host.mouse.wheel(0, 150)
  await expect.poll(() => host.evaluate(() => scrollY)).toBeGreaterThan(0)
})
