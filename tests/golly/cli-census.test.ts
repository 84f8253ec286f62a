import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'vite'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { takeCensus } from '../../src/analysis/census/census.ts'
import { objectAt } from '../../src/analysis/census/report.ts'
import { DEFAULT_SOUP, soupOf, withOptions, worldOf } from '../../src/core/settings.ts'
import { readLink } from '../../src/formats/saved/link.ts'
import { outcomeOf, scratchFolder } from '../support/command.ts'
import { after } from '../support/objects.ts'

// Worker threads cannot load TypeScript, so the command is built, in a place where it finds its dependencies.
const root = fileURLToPath(new URL('../..', import.meta.url))
mkdirSync(join(root, 'node_modules/.cache'), { recursive: true })
const outDir = mkdtempSync(join(root, 'node_modules/.cache/simmer-'))
beforeAll(async () => {
  await build({ root, mode: 'command', logLevel: 'silent', build: { outDir } })
  writeFileSync(join(outDir, 'package.json'), '{ "type": "module" }')
})
afterAll(() => rmSync(outDir, { recursive: true }))

function simmer(line, input = '', ...more) {
  const child = spawn(process.execPath, [join(outDir, 'cli.js'), ...line.split(' '), ...more])
  child.stdin.end(input)
  return outcomeOf(child)
}

async function json(line, input = '') {
  const { status, stdout, stderr } = await simmer(`${line} --json`, input)
  expect([status, stderr]).toEqual([0, ''])
  return JSON.parse(stdout)
}

const R_PENTOMINO = 'b2o$2o$bo!'

describe('simmer census', () => {
  test('runs a pattern until it settles, and counts what is left', async () => {
    const census = await json('census -', R_PENTOMINO)
    expect(Object.keys(census)).toEqual(['objects', 'unsettledCells'])
    expect(census.objects[0]).toEqual({ apgcode: 'xs4_33', name: 'Block', count: 8 })
    const { stdout } = await simmer('census -', R_PENTOMINO)
    expect(stdout).toContain('Settled at generation 1,103, with period 2.')
    expect(stdout).toMatch(/6 +24\.000% +Glider +xq4_153/)
  })

  test('says so when the limit comes first', async () => {
    const { status, stdout, stderr } = await simmer('census - --generations 0 --json', R_PENTOMINO)
    expect([status, JSON.parse(stdout)]).toEqual([0, { objects: [], unsettledCells: 5 }])
    expect(stderr).toContain('Not settled by generation 0')
  })

  test('gives ranges that add up exactly on any number of threads, with links to the rare objects', async () => {
    const range = (seeds, threads) => json(`census --size 256 --seeds ${seeds} --threads ${threads}`)
    const [whole, ...parts] = await Promise.all([range('1..10', 3), range('1..4', 1), range('5..10', 2)])
    const counts = (...censuses) => {
      const sums = {}
      for (const { apgcode, count } of censuses.flatMap(({ objects }) => objects))
        sums[apgcode] = (sums[apgcode] ?? 0) + count
      return sums
    }
    expect(counts(whole)).toEqual(counts(...parts))
    expect(whole).toMatchObject({ soups: 10, unsettledSoups: 0, unsettledCells: 0 })
    expect(new Set(whole.rare)).toEqual(new Set(parts.flatMap(({ rare }) => rare)))

    expect(whole.rare.length).toBeGreaterThan(0)
    for (const { link, seed, apgcode } of whole.rare) {
      const { soup, generation, viewpoint } = await readLink(new URL(link).hash)
      const settings = withOptions(DEFAULT_SOUP, soup)
      const world = worldOf(settings)
      const report = takeCensus(world, await after(world, soupOf(settings), generation))
      expect([soup.seed, objectAt(report, world, viewpoint.x, viewpoint.y).group.apgcode]).toEqual([
        seed,
        apgcode,
      ])
    }
  })
})

test('simmer sweep saves a row for each density, the same on any number of threads', async () => {
  const path = join(scratchFolder(), 'sweep.csv')
  const line = 'sweep --size 48x48 --densities 0:30%:0.1 --seeds 7..9'
  const { points, runs } = await json(`${line} --threads 1`)
  expect(points.map(({ density }) => density)).toEqual([0, 0.1, 0.2, 0.3])
  expect(runs[1]).toEqual({ density: 0, seed: '8', finalDensity: 0, settledAt: 0 })
  const { stdout } = await simmer(`${line} --threads 2 --out`, '', path)
  expect(stdout).toMatch(/30% +0\.0\d+ ± 0\.0\d+ +[\d,]+ ± [\d,]+ +3 +0/)
  const { finalDensity, settledAt } = points[3]
  expect(readFileSync(path, 'utf8').split('\n')[4]).toBe(
    [0.3, 3, 0, finalDensity.mean, finalDensity.error, settledAt.mean, settledAt.error].join(),
  )
})

test.concurrent.each([
  ['census --seeds 9..1', /seeds value "9..1" is not valid/],
  ['census --seeds 1..2 --seed a', /either --seed or --seeds/],
  ['census - --seeds 1..2', /cannot be used with a file/],
  ['census --rule 345/2/4', /two-state rule/],
  ['census --threads 0', /threads value "0"/],
  ['census --page nowhere', /page value "nowhere"/],
  ['census --size 65536 --seeds 1..4 --threads 2', /^simmer: A 65,536×65,536 board is too large/],
  ['sweep --densities 0.1:0.9', /FROM:TO:STEP/],
  ['sweep --densities 0:1:0', /STEP must be above 0/],
  ['sweep --densities 0:1:1e-9', /more than 1,001 densities/],
  ['sweep --seeds 1..999999999', /too large/],
  ['sweep --out sweep.png', /must end in \.csv/],
])('simmer %s is refused with the reason', async (line, reason) => {
  const { status, stdout, stderr } = await simmer(line)
  expect([status, stdout]).toEqual([1, ''])
  expect(stderr).toMatch(reason)
})

test('a board too spread out to count is refused before it runs, even if it would die', async () => {
  const levels = Array.from({ length: 57 }, (_, i) => `${i + 4} ${i + 1} 0 0 ${i + 1}`)
  // Lone cells along a diagonal of 2^60 cells.
  const { status, stderr } = await simmer('census -', ['[M2]', '*$', ...levels].join('\n'))
  expect(status).toBe(1)
  expect(stderr).toMatch(/too spread out/)
})
