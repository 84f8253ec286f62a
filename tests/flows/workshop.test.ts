// Aiming, the challenges and notes, as a new user meets them.
import { describe, expect, test } from 'vitest'
import { measure } from '../../src/core/cells.ts'
import { DESKTOP, EMPTY, PHONE, startDrawing, visit } from '../support/page.ts'
import { WIRE } from '../support/notes.ts'

/** Where a user would roughly drop each part, in cells. */
const DROPS = [
  ['Take Eater 1', 47, 29],
  ['Take Gosper glider gun', 78, 5],
  ['Take Snark', 62, 44],
]

describe.each([
  ['desktop', DESKTOP],
  ['phone', PHONE],
])('on a %s', (_, device) => {
  test('each of the first three challenges is solved at the first placement', async () => {
    const tab = await visit(EMPTY, device)
    await tab.click('More', 'Challenges')
    for (const [part, x, y] of DROPS) {
      await tab.click(part)
      await tab.button('Place').waitFor()
      await tab.frames(40)
      const point = (await tab.view()).at(x, y)
      if (device.hasTouch) await tab.page.touchscreen.tap(...point).then(() => tab.button('Place').tap())
      else await tab.page.mouse.click(...point)
      await tab.sees('Solved!')
      await tab.click('Next challenge')
    }
    await tab.sees('Make two streams')
  })
})

test('a challenge says what is wrong, and can be left and taken up again', async () => {
  const tab = await visit(EMPTY)
  await tab.click('More', 'Challenges', 'Take Eater 1')
  await tab.page.mouse.click(...(await tab.view()).at(5, 45))
  await tab.sees('Not yet. Gliders still get away.')
  await tab.click('Leave the challenges', 'New soup', 'More', 'Challenges')
  await tab.sees('Not yet. Gliders still get away.')
  await tab.reload()
  await tab.click('Start again')
  await tab.page.getByText('Not yet').waitFor({ state: 'hidden' })
})

test('the keyboard alone moves a part exactly, hears its outcome, and snaps it to a clean one', async () => {
  const [tab] = await startDrawing()
  await tab.call('open', WIRE.replace(/8\$30b.*/, '!'))
  await tab.click('Take Eater 1')
  await tab.page.locator('.board').focus()
  await tab.press('ArrowRight')
  await tab.sees('generations on')
  for (let i = 0; i < 20; i++) await tab.press('ArrowRight', 'ArrowDown')
  await tab.button('Eaten').waitFor()
  await tab.press('a')
  await tab.sees('generations on: Eaten')
  await tab.press('Enter')
  await tab.call('step', 600)
  expect((await tab.status()).population).toBeLessThan(75n)
})

test('a selection that is dragged onto a lane snaps to it, and “Make this the start” keeps it', async () => {
  const [tab] = await startDrawing()
  await tab.call('open', WIRE.replace(/8\$30b.*/, '22$2o$obo$2bo$2b2o!'))
  const { bounds } = measure((await tab.board()).cells)
  await tab.click('Select')
  await tab.press('[')
  const { at } = await tab.view()
  const [left, top] = ['x', 'y'].map((axis) => Number(bounds[axis]))
  await tab.drag([at(left - 1, top + 29), at(left + 5, top + 35)])
  await tab.page.mouse.move(...at(left + 1, top + 31))
  await tab.page.mouse.down()
  for (const x of [20, 41]) await tab.page.mouse.move(...at(left + x, top + 31))
  await tab.sees('generations on: Eaten')
  await tab.page.mouse.up()
  await tab.click('Cancel')
  await tab.call('step', 600)
  await tab.click('Make this the start')
  await tab.call('step', 30)
  await tab.click('Restart')
  await expect.poll(tab.generation).toBe(600n)
  expect((await tab.status()).population).toBeLessThan(75n)
})

test('five labels and three stops go by link to a phone, which shows them all and can restart', async () => {
  const tab = await visit(EMPTY)
  await tab.call('open', WIRE)
  await tab.click('More', 'Notes')
  await tab.button('Add a stop').waitFor()
  for (let i = 0; i < 5; i++) {
    await tab.page.mouse.click(120 + 210 * i, i % 2 ? 150 : 280)
    await tab.control('Label text').fill(`<b>${i} ]]`)
    await tab.click('OK')
  }
  const { zoom } = await tab.view()
  for (const stop of ['First', 'Second', 'Third']) {
    await tab.click('Add a stop')
    await tab.control('Stop text').fill(stop)
    await tab.click('OK')
    await tab.call('step', 30)
  }
  await tab.frames(30)
  expect((await tab.view()).zoom, 'the author’s framing').toBe(zoom)
  const [link, cells] = [await tab.call('link'), await tab.cells()]
  const phone = await visit(link.slice(link.indexOf('#')), PHONE)
  await expect.poll(phone.cells).toEqual(cells)
  await expect
    .poll(() => phone.page.locator('.tags [data-kind=labels]').allTextContents())
    .toEqual([0, 1, 2, 3, 4].map((i) => `<b>${i} ]]`))
  await phone.click('Next')
  await phone.sees('First')
  await phone.page.getByRole('button', { name: 'Next', exact: true }).tap()
  await expect.poll(phone.generation).toBe(30n)
  await phone.click('Restart')
  await expect.poll(phone.generation).toBe(0n)

  await tab.show('Save and share')
  const labelled = await tab.save('Save PNG')
  await tab.control('Labels').first().uncheck()
  expect((await tab.save('Save PNG')).bytes).not.toEqual(labelled.bytes)
})

test('the AND gate is switched with one tap each, and its truth table fills in', async () => {
  const tab = await visit(EMPTY, PHONE)
  await tab.click('Patterns', 'Open AND gate')
  for (const name of ['A', 'B']) await tab.page.locator('.notes-bar').getByRole('switch', { name }).tap()
  await expect.poll(() => tab.page.locator('.truth tbody tr').last().textContent()).toBe('111')
})
