import { expect, test } from 'vitest'
import { plainTuring } from '../support/machines.ts'
import { EMPTY, GLIDER_RLE, PHONE, SOUP, soupCellsOf, visit } from '../support/page.ts'

const tapeOf = (tab) => () => tab.page.locator('.tape').getAttribute('aria-label')

test('the busy beaver is three taps away on a phone, is read from its cells, and can be edited', async () => {
  const tab = await visit(SOUP, PHONE)
  await tab.button('More').tap()
  await tab.button('Computers').tap()
  await tab.button('Turing machine').tap()
  await tab.sees('It has halted.')
  expect(await tapeOf(tab)()).toMatch(/^Tape 0?111111/)

  await tab.click('Pause', 'Restart')
  const plain = plainTuring({ table: '1RB1RZ_0RC1RB_1LC1LA', tape: '00000000', head: 2 })
  for (let step = 0; step < 4; step++) {
    const lit = plain.next().value
    const tape = Array.from({ length: 8 }, (_, i) => Number(lit.includes(`tape${i}`))).join('')
    await expect.poll(tapeOf(tab)).toBe(`Tape ${tape}, with the head on cell ${lit[0].slice(4)}`)
    await tab.click('One step')
  }

  await tab.click('Edit the table and tape')
  await tab.set('Table', '1RA0XA')
  await tab.sees('it must move L or R')
  await tab.control('Tape').fill('010')
  await tab.control('Head').fill('0')
  await tab.set('Table', '1RA0RA')
  await expect.poll(tapeOf(tab)).toBe('Tape 101, with the head on cell 2')

  await tab.click('Close the machine’s panel', 'More', 'Notes', 'Show the tape')
  await tab.click('Pause', 'How it works')
  await tab.sees('Read. These gates')
})

test('a typed formula becomes a circuit whose truth table fills in', async () => {
  const tab = await visit(SOUP)
  await tab.click('More', 'Computers')
  await tab.control('Formula').fill('x = a and')
  await tab.click('Build the circuit')
  await tab.sees('column 10')
  await tab.control('Formula').fill('x = a xor b')
  await tab.click('Build the circuit')
  await tab.page.locator('.chips').getByRole('switch', { name: 'b' }).click()
  await expect.poll(() => tab.page.locator('.truth tbody tr').nth(1).textContent()).toBe('011')
})

test('a search finds the machines first, and a drawing becomes metapixels', async () => {
  const tab = await visit(EMPTY)
  await tab.call('open', GLIDER_RLE)
  await tab.show('Patterns')
  for (const [query, name] of [
    ['computer', /Turing machine|Life in Life|adder|ounter/],
    ['turing', /Turing machine/],
    ['life in life', /Life in Life/],
  ]) {
    await tab.control('Search patterns').fill(query)
    expect(await tab.page.locator('.entry .tile').first().textContent()).toMatch(name)
  }
  await tab.click('More', 'Computers', 'Make it of metapixels')
  await tab.sees('Each square of 16,384 cells is one cell of B3/S23')
  expect((await tab.status()).population).toBeGreaterThan(81n * 100_000n)
})

test('the wheel only offers a dive, which goes down two levels and leaves the board as it was', async () => {
  const tab = await visit(SOUP, { viewport: { width: 640, height: 480 } })
  await tab.page.mouse.move(320, 200)
  for (let i = 0; i < 8; i++) await tab.page.mouse.wheel(0, -600)
  await tab.button('Dive in').waitFor()
  expect(await tab.page.locator('.dive').count()).toBe(0)
  await tab.click('Dive in')
  await tab.sees('These are ordinary cells of Life')
  await tab.page.locator('.dive.under').waitFor()
  await tab.press(...Array(12).fill('+'))
  await tab.sees('2 levels down')
  await tab.click('Back out')
  await tab.page.locator('.dive').waitFor({ state: 'detached' })
  expect(await tab.status()).toMatchObject({ generation: 0n, running: false })
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP))
})
