// Stepping, through the public API. Rivals take turns, so that other work on the machine slows both alike.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bgolly } from '../support/golly.ts'
import {
  billions,
  contest,
  digits,
  HEADING,
  printTable,
  RENDERERS,
  simmerOn,
  sleep,
  square,
  STEPPING,
  timeSoup,
  tune,
  withBrowser,
} from './rig.ts'

export async function benchPlain(site) {
  for (const renderer of RENDERERS) {
    await withBrowser(site, renderer, async ({ openHarness, openPage }) => {
      const [harness, page] = [await openHarness(), await openPage()]
      const rows = []
      for (const stage of ['before the probe', 'after it']) {
        if (stage === 'after it')
          console.log(`${await harness.evaluate('renderer')}\nThe probe chose: ${await tune(page)}\n`)
        for (const [side, plainGenerations] of [
          [1024, 16],
          [4096, 1],
        ]) {
          const plain = async () => {
            await harness.bringToFront()
            await sleep(900)
            const ms = await harness.evaluate(`timePlain(${side}, ${plainGenerations})`)
            return billions(square(side), plainGenerations, ms)
          }
          await timeSoup(page, square(side), 100)
          rows.push(
            await contest(
              `${side}², 1,000 generations, ${stage}`,
              'plain shader',
              side > 1024 ? 5 : 9,
              simmerOn(page, square(side), 1000),
              plain,
            ),
          )
        }
      }
      printTable(HEADING, rows)
    })
  }
}

export function benchQuickLife(site) {
  return withBrowser(site, 'native', async ({ openPage }) => {
    const page = await openPage()
    await tune(page)
    const rows = []
    for (const [side, generations, rounds] of [
      [1024, 1000, 9],
      [4096, 1000, 5],
      [4096, 10_000, 5],
    ]) {
      await timeSoup(page, square(side), 0)
      const rle = await page.evaluate(async () => new TextDecoder().decode(await window.simmer.export('rle')))
      const file = join(site.folder, 'soup.rle')
      writeFileSync(file, rle.replace(/:T\d+,\d+/, ''))
      const gollyMs = (count) => {
        const start = performance.now()
        bgolly(['-q', '-q', '-a', 'QuickLife', '-m', count, '-i', generations, file])
        return performance.now() - start
      }
      const quickLife = () => billions(square(side), generations, gollyMs(generations) - gollyMs(0))
      const work = `${side}², ${generations.toLocaleString('en-US')} generations`
      rows.push(
        await contest(work, 'QuickLife', rounds, simmerOn(page, square(side), generations), quickLife),
      )
    }
    printTable(HEADING, rows)
  })
}

export function benchSizes(site) {
  return withBrowser(site, 'native', async ({ openPage }) => {
    const page = await openPage()
    const wide = { width: 2048, height: 1024 }
    const pairs = [
      ['1921×1081', { width: 1921, height: 1081 }, '2048×1024', wide, 1000, 7],
      ['2048×1024, dead edges', { ...wide, edges: 'dead' }, 'torus', wide, 1000, 5],
      ['32,768²', square(32_768), '4096²', square(4096), 200, 3],
    ]
    const rows = []
    for (const [work, soup, rival, other, generations, rounds] of pairs) {
      await timeSoup(page, soup, 9)
      rows.push(
        await contest(
          work,
          rival,
          rounds,
          simmerOn(page, soup, generations),
          simmerOn(page, other, generations),
        ),
      )
    }
    const lone = { ...square(16_384), patch: 64 }
    const full = { ...square(16_384), patch: 0 }
    rows.push(
      await contest(
        'A 64² patch on 16,384², 2,000 generations',
        'a full soup',
        3,
        simmerOn(page, lone, 2000),
        simmerOn(page, full, 100),
      ),
    )
    printTable(HEADING, rows)
  })
}

/** Boards and rules that the GPU engine has to work harder for, each beside the plain case. */
export async function benchAwkward(site) {
  const rows = []
  for (const renderer of RENDERERS) {
    await withBrowser(site, renderer, async ({ openPage }) => {
      const [page, plain] = [await openPage(), square(1024)]
      const soups = {
        'Klein bottle': { ...plain, edges: 'klein' },
        '1000²': square(1000),
        'Three-state Generations': { ...plain, rule: '/2/3' },
      }
      for (const [work, soup] of Object.entries(soups)) {
        for (const each of [soup, plain]) await timeSoup(page, each, 100)
        rows.push(
          await contest(
            `${renderer}, ${work}`,
            'Life on a 1024² torus',
            7,
            simmerOn(page, soup, 1000),
            simmerOn(page, plain, 1000),
          ),
        )
      }
    })
  }
  printTable(HEADING, rows)
}

/** Under a rule that never settles, a board is as active with sparks as without. */
export function benchSparks(site) {
  return withBrowser(site, 'native', async ({ openPage }) => {
    const rows = []
    for (const engine of ['gpu', 'cpu']) {
      const page = await openPage(`${STEPPING}&engine=${engine}`)
      for (const [side, generations] of [
        [1024, 4000],
        [4096, 500],
      ]) {
        const [sparking, quiet] = [1, 0].map((sparks) =>
          simmerOn(page, { ...square(side), rule: 'B34/S34', sparks }, generations),
        )
        await sparking()
        rows.push(await contest(`${engine}, ${side}², \`sparks=1\``, 'no sparks', 5, sparking, quiet))
      }
    }
    printTable(HEADING, rows)
  })
}

const FAMILIES = [
  ['Life', 'B3/S23'],
  ['Life-like', 'B3678/S34678'],
  ['B0', 'B013/S124'],
  ['Von Neumann', 'B13/S012V'],
  ['Hexagonal', 'B245/S3H'],
  ['Hensel', 'B3/S2-i34q'],
  [
    'MAP, random',
    'MAPHZcowoMvdAIDOAiVAYbkCwKrJUkwQidnUARi8/JC6QKMGePVlBredgot+QYmQaxripFC/ANwcAQaOzGDkqoHLg',
  ],
  ['Generations, 3 states', '/2/3'],
  ['Generations, 256 states', '345/2/256'],
  ['Life on a Klein bottle', 'B3/S23', 'klein'],
]

export function benchFamilies(site) {
  return withBrowser(site, 'native', async ({ openPage }) => {
    const pages = [await openPage(), await openPage(`${STEPPING}&engine=cpu`)]
    const rows = []
    for (const [family, rule, edges = 'torus'] of FAMILIES) {
      const soup = { ...square(2048), rule, edges }
      const speeds = []
      for (const page of pages) {
        await timeSoup(page, soup, 17)
        speeds.push(digits(await simmerOn(page, soup, page === pages[0] ? 400 : 100)()))
      }
      rows.push([family, ...speeds])
    }
    printTable(['2048² soup', 'GPU', 'CPU engine'], rows)
  })
}
