// Boards kept in the browser.
import { expect, test } from 'vitest'
import { readDocument } from '../../src/formats/read.ts'
import { listCells } from '../support/cells.ts'
import { cellsOn } from '../support/documents.ts'
import { EMPTY, SOUP, soupCellsOf, visit } from '../support/page.ts'
import { fixture, jsonFixture } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'
import { autosaved, draw, records } from '../support/storage.ts'

test('a reload brings back a soup at its generation, paused or running', async () => {
  const tab = await visit(SOUP)
  await tab.call('step', 33)
  await tab.reload()
  expect(await tab.status()).toMatchObject({ generation: 33n, running: false })
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 33))

  await tab.call('step', 1000)
  await tab.click('Play')
  await expect.poll(async () => Object.values(await records(tab)).some(({ running }) => running)).toBe(true)
  const reached = await tab.generation()
  await tab.reload()
  expect(await tab.status()).toMatchObject({ running: true })
  await tab.click('Pause')
  expect(await tab.generation()).toBeGreaterThanOrEqual(reached)
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, await tab.generation()))
})

test('a drawing survives a reload, someone’s link, and closing the tab', async () => {
  const tab = await visit(EMPTY)
  await draw(tab, ['.OO', 'OO.', '.O.'])
  await tab.call('step', 12)
  const cells = await autosaved(tab)
  await tab.reload()
  expect(await tab.status()).toMatchObject({ generation: 12n, running: false })
  expect(await tab.cells()).toEqual(cells)

  await tab.follow((await tab.address()).replace(/speed=\d+/, 'speed=7'))
  await expect.poll(() => tab.control('Speed').last().inputValue()).toBe('7')
  expect(await tab.cells()).toEqual(cells)

  await tab.follow(SOUP)
  await tab.sees('The link has replaced your board')
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP))
  await tab.page.goBack()
  await expect.poll(tab.cells).toEqual(cells)
  await tab.call('step')
  const stepped = await autosaved(tab)
  await tab.page.close()

  const reopened = await visit('', { profile: tab.profile })
  expect(await reopened.cells()).toEqual(stepped)
  await reopened.page.close()
  const linked = await visit(SOUP, { profile: tab.profile })
  await linked.show('Save and share')
  await linked
    .button(/^Open Drawing/)
    .first()
    .click()
  await expect.poll(linked.cells).toEqual(stepped)
})

test('a link that is followed straight after an edit does not lose it', async () => {
  const tab = await visit(EMPTY)
  await draw(tab, ['OOO'])
  await expect.poll(tab.address).toContain('board=')
  await tab.follow(SOUP)
  await tab.sees('The link has replaced your board')
  await expect
    .poll(async () => Object.values(await records(tab)).map(({ kind }) => kind))
    .toContain('drawing')
  await tab.page.goBack()
  await expect.poll(tab.cells).toEqual(['0,0', '1,0', '2,0'])
})

test('two tabs on one drawing do not overwrite each other', async () => {
  const first = await visit(EMPTY)
  await draw(first, ['OO'])
  await autosaved(first)
  const second = await visit(await first.address(), { profile: first.profile })
  await draw(second, ['O'], 5)
  await autosaved(second)
  await draw(first, ['O'], 9)
  await autosaved(first)
  for (const tab of [first, second]) await tab.reload()
  expect([await first.cells(), await second.cells()]).toEqual([
    ['0,0', '1,0', '9,0'],
    ['0,0', '1,0', '5,0'],
  ])
})

test('a named board is kept with a thumbnail, opened later, and deleted', async () => {
  const tab = await visit(`${SOUP}&generation=8`)
  await tab.show('Save and share')
  await tab.set('Name this board', '<b>Mine</b>')
  await expect
    .poll(() => tab.page.locator('.card img').evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(0)

  const later = await visit(EMPTY, { profile: tab.profile })
  await later.show('Save and share')
  await later.click('Open <b>Mine</b>')
  await expect.poll(later.cells).toEqual(await soupCellsOf(SOUP, 8))
  await later.click('Delete <b>Mine</b>')
  await later.button('Open <b>Mine</b>').waitFor({ state: 'detached' })
  await later.click('Undo')
  await later.button('Open <b>Mine</b>').waitFor()
})

test('boards stored by versions 1 and 2 open, and damaged or newer ones are reported and left untouched', async () => {
  const [card, scene] = [jsonFixture('stored/card-v1.json'), fixture('stored/board-v1.simmer')]
  const stored = {
    'card:sample': card,
    'scene:sample': [...scene],
    'card:newer': { ...card, id: 'newer', version: 4 },
    'scene:newer': [...scene],
    'card:damaged': { ...card, id: 'damaged', kind: 'drawing', name: 'Damaged' },
    'scene:damaged': [...scene.subarray(0, -3)],
  }
  const tab = await visit(SOUP)
  const second = jsonFixture('stored/card-v2.json')
  await records(tab, {
    ...stored,
    'card:second': second,
    'scene:second': [...fixture('stored/board-v2.simmer')],
  })
  await tab.show('Save and share')
  await tab.sees('1 saved board cannot be read')
  await tab.click('Open Damaged')
  await tab.sees('The saved board is damaged')
  await tab.click(`Open ${card.name}`)
  await expect.poll(tab.cells).toEqual(listCells((await readPattern(scene)).cells))
  const { generation, ...timeline } = await readDocument(fixture('stored/board-v2.simmer'))
  await tab.click(`Open ${second.name}`)
  await expect.poll(tab.generation).toBe(generation)
  await tab.click('Restart')
  expect(await tab.cells()).toEqual(await cellsOn(timeline, 0n))

  for (const [id, reason] of [
    ['newer', 'newer version'],
    ['damaged', 'is damaged'],
  ]) {
    const other = await visit(`${EMPTY}&board=${id}`, { profile: tab.profile })
    await other.sees(new RegExp(`left as it is.*${reason}`))
    await draw(other, ['O'])
    await autosaved(other)
  }
  expect(await records(tab)).toMatchObject(stored)
})

test('full storage is reported, and the save is tried again once there is room', async () => {
  const tab = await visit(EMPTY, { waits: false })
  const devtools = await tab.profile.newCDPSession(tab.page)
  const origin = new URL(tab.page.url()).origin
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 })
  await tab.ready()
  await draw(tab, ['O'])
  await tab.sees('storage is full')
  await devtools.send('Storage.overrideQuotaForOrigin', { origin })
  expect(await autosaved(tab)).toEqual(['0,0'])
  await expect.poll(tab.notices).toEqual([])
})

test('blocked storage is reported, and the page works without it', async () => {
  // What browsers do when a site may keep no data.
  const beforeLoad = () => {
    const refuse = () => {
      throw new DOMException('Access is denied.', 'SecurityError')
    }
    for (const name of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, { get: refuse })
    IDBFactory.prototype.open = refuse
  }
  const tab = await visit(SOUP, { beforeLoad })
  await tab.sees('storage is blocked')
  await tab.call('step', 5)
  await tab.reload()
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 5))
})
