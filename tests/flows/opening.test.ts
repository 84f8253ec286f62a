// Patterns from files, the clipboard and the library, and the engines that run them.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/command.ts'
import { EMPTY, GLIDER_RLE, SOUP, soupCellsOf, visit } from '../support/page.ts'
import { asText, fixture, shapeOf } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const shapeIn = async (data) => shapeOf((await readPattern(data)).cells)
const shapeOn = async (tab) => shapeOf((await tab.board()).cells)

test('a pattern opens by picker, drop or paste, on the unbounded plane, and is saved in each format', async () => {
  const tab = await visit(SOUP)
  const [picked, dropped, pasted] = [
    'macrocell-highlife.mc.gz',
    'life105-blocks.lif',
    'forum-code-tags.txt',
  ].map((name) => fixture(`cases/${name}`))
  const [picker] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.click('More', 'Open a file')])
  await picker.setFiles({ name: 'any name', mimeType: 'text/plain', buffer: Buffer.from(picked) })
  await expect
    .poll(tab.status)
    .toMatchObject({ rule: 'B36/S23', edges: 'unbounded', width: null, running: false })
  expect(await shapeOn(tab)).toEqual(await shapeIn(picked))
  await tab.drop('blocks.lif', dropped)
  await expect.poll(tab.status).toMatchObject({ rule: 'B3/S23' })
  expect(await shapeOn(tab)).toEqual(await shapeIn(dropped))
  await tab.call('soup')
  await tab.paste(asText(pasted))
  await expect.poll(() => shapeOn(tab)).toEqual(await shapeIn(pasted))

  await tab.show('Save and share')
  for (const format of ['RLE', 'Plaintext', 'Macrocell'])
    expect(await shapeIn((await tab.save(format)).bytes)).toEqual(await shapeIn(pasted))
})

test('a name, author and comments are shown as text, beside a pattern that is wholly in view', async () => {
  const tab = await visit(SOUP)
  const notes = ['<b>Name</b>', '<i>Author</i> & co', '<img src=x> <script>1</script>']
  await tab.drop('notes.rle', `#N ${notes[0]}\n#O ${notes[1]}\n#C ${notes[2]}\nx = 200, y = 1\n200o!`)
  const sheet = tab.page.getByRole('dialog')
  await sheet.waitFor()
  for (const note of notes) expect(await sheet.textContent()).toContain(note)
  expect(await tab.page.locator('main').locator('b, i, img, script').count()).toBe(0)
  const { width } = await sheet.boundingBox()
  await expect.poll(async () => (await tab.view()).at(0, 0)[0]).toBeGreaterThan(width)
})

test('a bad file is named with its fault, and changes nothing', async () => {
  const tab = await visit(SOUP)
  for (const name of [
    'bad-unknown-rule.rle',
    'bad-truncated.rle.gz',
    'bad-png-renamed.rle',
    'bad-empty.rle',
    'bad-run-count.rle',
  ]) {
    const fault = await readPattern(fixture(`cases/${name}`)).catch((error) => error.message)
    await tab.drop(name, fixture(`cases/${name}`))
    await tab.sees(`"${name}" was not opened. ${fault}`)
  }
  await expect(tab.call('open', 'Dear all, this is no pattern.')).rejects.toThrow(/pattern/)
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP))
})

test('the library is searched, and its patterns are opened or stamped', async () => {
  const tab = await visit(SOUP)
  await tab.show('Patterns')
  await tab.page.keyboard.type('koks gal')
  expect(await tab.page.locator('.tile').allTextContents()).toEqual(['Kok’s galaxy'])
  await tab.control('Search patterns').fill('gosper')
  await tab.click('Open Gosper glider gun')
  await tab.sees('A tour of')
  await tab.call('pause')
  await tab.call('seek', 0)
  await expect.poll(tab.status).toMatchObject({ population: 36n, edges: 'unbounded' })
  await tab.call('step', 300)
  expect(await tab.status()).toMatchObject({ population: 86n })

  await tab.follow(EMPTY)
  await expect.poll(tab.status).toMatchObject({ population: 0n })
  await tab.press('Escape')
  await tab.show('Patterns')
  await tab.control('Search patterns').fill('')
  await tab.click('Stamp Glider')
  await tab.button('Place').waitFor()
  await tab.dab([[5, 5]])
  expect((await tab.call('census')).objects).toEqual([{ apgcode: 'xq4_153', name: 'Glider', count: 1 }])
})

test('a dropped zip or a chosen folder joins the library’s search', async () => {
  const tab = await visit(SOUP)
  await tab.drop(
    'patterns.zip',
    zipSync({
      'Life/my-flyer.rle.gz': gzipSync(GLIDER_RLE),
      'Life/broken.rle': strToU8('?'),
      'README.html': strToU8('<p>'),
    }),
  )
  await tab.sees('Added 2 patterns')
  await tab.button('Open broken.rle').waitFor()
  await tab.control('Search patterns').fill('my flyer')
  await tab.click('Open my-flyer.rle.gz')
  await expect.poll(() => shapeOn(tab)).toEqual(await shapeIn(GLIDER_RLE))
  await tab.drop('empty.zip', zipSync({}))
  await tab.sees('no pattern files')

  const folder = scratchFolder()
  writeFileSync(join(folder, 'my-row.cells'), 'OOOO')
  const [picker] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.click('Add a folder…')])
  await picker.setFiles(folder)
  await tab.click('Open my-row.cells')
  await expect.poll(tab.status).toMatchObject({ population: 4n })
})

test('the panel shows the engine, and changing it keeps every cell', async () => {
  const link = `${SOUP}&edges=unbounded`
  const tab = await visit(link)
  for (const [i, label] of ['HashLife', 'CPU', 'Reference', 'GPU'].entries()) {
    await tab.set('Engine', label)
    await tab.sees(`Running on: ${label}`)
    await tab.call('step', 10)
    expect(await tab.status()).toMatchObject({ engine: label.toLowerCase() })
    expect(await tab.cells()).toEqual(await soupCellsOf(link, 10 * (i + 1)))
  }
})

test('an unbounded soup moves from the GPU to HashLife without losing a cell', async () => {
  const link = `${SOUP}&edges=unbounded`
  const tab = await visit(link)
  expect(await tab.status()).toMatchObject({ engine: 'gpu' })
  await tab.call('step', 200_000)
  expect(await tab.status()).toMatchObject({ engine: 'hashlife' })
  expect(await tab.cells()).toEqual(await soupCellsOf(link, 200_000, 'hashlife'))
  await tab.call('seek', 50)
  expect(await tab.cells()).toEqual(await soupCellsOf(link, 50))
})
