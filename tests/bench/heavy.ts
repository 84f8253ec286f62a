// Small inputs that stand for a great deal.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { emptyEntriesZip, TILDE_LINK } from '../support/heavy.ts'
import { builtCommand } from './command.ts'
import { COST_HEADING, costOf } from './memory.ts'
import { digits, measured, printTable } from './rig.ts'

const nearLimit = (name) => `tests/fixtures/near-limits/${name}`

export async function benchHeavy(site) {
  const simmer = builtCommand()
  const commands = {
    'A shared three-state tree, under a two-state rule': [
      nearLimit('shared-tree-3-states.mc'),
      '--rule',
      'B3/S23',
    ],
    'A tree of 990 levels, for 1,000 generations': [nearLimit('blocks-990-levels.mc'), '--generations', 1000],
    'A 10,240² soup, saved as macrocell': ['--size', 10_240, '--out', join(site.folder, 'soup.mc')],
  }
  printTable(
    ['The command', 'Time', 'Peak memory', 'Outcome'],
    Object.entries(commands).map(([job, words]) => {
      const { ms, peakMb, status } = measured(...simmer, ...words)
      return [job, `${digits(ms / 1000)} s`, `${digits(peakMb)} MB`, status === 0 ? 'done' : 'refused']
    }),
  )

  const zip = join(site.folder, 'huge.zip')
  const button = (page, name) => page.getByRole('button', { name, exact: true })
  const jobs = {
    'List a zip of forty 127 MiB files': [
      () => writeFileSync(zip, emptyEntriesZip()),
      async (page) => {
        const [picker] = await Promise.all([
          page.waitForEvent('filechooser'),
          button(page, 'More')
            .click()
            .then(() => button(page, 'Open a file').click()),
        ])
        await picker.setFiles(zip)
        await page.getByText('Added 40 patterns').waitFor()
      },
    ],
    'Follow a link that unpacks to 4 million symbols': [
      () => {},
      async (page) => {
        await page.evaluate((link) => void (location.hash = link), TILDE_LINK)
        await page.getByRole('alert').waitFor()
      },
    ],
    'Step the R-pentomino 10^299 generations': [
      (page) => page.evaluate(() => window.simmer.open('b2o$2o$bo!')),
      (page) => page.evaluate(() => window.simmer.step(10n ** 299n)),
    ],
    'Fill a 4096² selection with soup': [
      async (page) => {
        await page.evaluate(() => window.simmer.soup({ width: 4096, height: 4096 }))
        await page.keyboard.press('d')
        await button(page, 'Select all').click()
      },
      (page) =>
        button(page, 'Fill with soup')
          .click()
          .then(() => page.evaluate(() => window.simmer.status())),
    ],
  }
  const rows = []
  for (const [job, [prepare, work]] of Object.entries(jobs))
    rows.push([job, ...(await costOf(site, prepare, work))])
  printTable(COST_HEADING, rows)
}
