// Small inputs that stand for a great deal. `npm run bench -- heavy` times them.
import { expect, test } from 'vitest'
import { emptyEntriesZip, TILDE_LINK } from '../support/heavy.ts'
import { R_PENTOMINO, SOUP, soupCellsOf, visit } from '../support/page.ts'

test('a zip of huge entries is listed without being unpacked', async () => {
  const tab = await visit(SOUP)
  await tab.drop('huge.zip', emptyEntriesZip())
  await tab.sees('Added 40 patterns')
  await tab.click('Open 7.rle')
  await tab.sees('"7.rle" was not opened')
})

test('a link whose cells unpack to millions of symbols is refused, and leaves the board', async () => {
  const tab = await visit(SOUP)
  await tab.follow(TILDE_LINK)
  await tab.page.getByRole('alert').waitFor()
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP))
})

test('a step of 300 digits is taken', async () => {
  const tab = await visit(SOUP)
  await tab.call('open', R_PENTOMINO)
  await tab.call('step', 10n ** 299n)
  expect(await tab.status()).toMatchObject({ generation: 10n ** 299n, population: 116n })
})
