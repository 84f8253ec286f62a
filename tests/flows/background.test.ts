// <simmer-soup>, and a mounted board with no controls, in somebody else's page.
import { expect, test } from 'vitest'
import { visitHost } from '../support/page.ts'

const SPACER = '<div style="height: 3000px"></div>'
const pixels = (page) => page.locator('simmer-soup canvas').evaluate((canvas) => canvas.toDataURL())
const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame)
  }, count)
const moves = async (page) => {
  const before = await pixels(page)
  await frames(page, 20)
  return (await pixels(page)) !== before
}

async function withSoup(attributes, options) {
  const page = await visitHost(options)
  await page.evaluate(
    (html) => (document.body.innerHTML = html),
    `<simmer-soup size="80x40" ${attributes}></simmer-soup>${SPACER}`,
  )
  await page.waitForFunction(
    () => document.querySelector('simmer-soup').shadowRoot.querySelector('canvas').width === 80,
  )
  return page
}

test('it takes no wheel or focus, sleeps off screen, and follows its attributes', async () => {
  const page = await withSoup('speed="60" sparks="100"')
  const set = (name, value) =>
    page.locator('simmer-soup').evaluate((soup, pair) => soup.setAttribute(...pair), [name, value])
  await expect.poll(() => moves(page)).toBe(true)
  await page.keyboard.press('Tab')
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe('BODY')
  await page.mouse.move(100, 60)
  await page.mouse.wheel(0, 900)
  await expect.poll(() => moves(page)).toBe(false)
  await page.evaluate(() => scrollTo(0, 0))

  const [message] = await Promise.all([
    page.waitForEvent('console', (each) => each.type() === 'error'),
    set('density', 'thick'),
  ])
  expect(message.text()).toContain('"thick" is not valid')
  await expect.poll(() => moves(page)).toBe(true)
  await set('paused', '')
  await expect.poll(() => moves(page)).toBe(false)
  const before = await pixels(page)
  await set('palette', 'lagoon')
  await expect.poll(() => pixels(page)).not.toBe(before)
})

test('with reduced motion it is a still', async () => {
  expect(await moves(await withSoup('speed="60"', { reducedMotion: 'reduce' }))).toBe(false)
})

test('a soup that dies down is followed by another', async () => {
  const page = await withSoup('speed="240" sparks="0" density="0.02"')
  await page.waitForFunction(() => document.querySelector('simmer-soup').renewals > 0)
})

test('a mounted board with no controls leaves the wheel to its page, and stops while it is out of sight', async () => {
  const page = await visitHost()
  await page.evaluate(async (spacer) => {
    window.board = await window.addBoard({ width: 64, height: 64, controls: false }, 200)
    document.body.insertAdjacentHTML('beforeend', spacer)
  }, SPACER)
  const steps = async () => {
    const generation = () => page.evaluate(async () => (await window.board.status()).generation)
    const before = await generation()
    await frames(page, 20)
    return (await generation()) > before
  }
  await expect.poll(steps).toBe(true)
  await page.mouse.move(100, 100)
  await page.mouse.wheel(0, 900)
  await expect.poll(steps).toBe(false)
  await page.evaluate(() => scrollTo(0, 0))
  await expect.poll(steps).toBe(true)
})
