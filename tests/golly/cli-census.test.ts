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
import { countsOf, haulOf } from '../support/hauls.ts'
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
    expect(Object.keys(census)).toEqual(['objects', 'unsettledCells', 'lifespan'])
    expect(census.lifespan).toBe(1103)
    expect(census.objects[0]).toEqual({ apgcode: 'xs4_33', name: 'Block', count: 8 })
    const { stdout } = await simmer('census -', R_PENTOMINO)
    expect(stdout).toContain('Settled at generation 1,103, with period 2.')
    expect(stdout).toMatch(/6 +24\.000% +Glider +xq4_153/)
  })

  test('says so when the limit comes first', async () => {
    const { status, stdout, stderr } = await simmer('census - --generations 0 --json', R_PENTOMINO)
    expect([status, JSON.parse(stdout)]).toEqual([0, { objects: [], unsettledCells: 5, lifespan: null }])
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
      const {
        soup,
        fields: { generation, view },
      } = await readLink(new URL(link).hash)
      const settings = withOptions(DEFAULT_SOUP, soup)
      const world = worldOf(settings)
      const report = takeCensus(world, await after(world, soupOf(settings), generation))
      expect([soup.seed, objectAt(report, world, view.x, view.y).group.apgcode]).toEqual([seed, apgcode])
    }
  })
})

describe('simmer search', () => {
  test('reproduces apgsearch’s haul on two threads, with links to its finds', async () => {
    const { soups, counts } = haulOf('k_shared')
    const result = await json(`search --root k_shared --soups ${soups} --threads 2`)
    expect(countsOf(result)).toEqual(counts)
    expect(result).toMatchObject({ soups, unsettledSoups: 0, unsettledCells: 0 })
    expect(result.longest[0]).toMatchObject({ seed: 'k_shared13367', lifespan: 9814 })
    expect(await json('identify -', result.longest[0].link)).toMatchObject({
      kind: 'methuselah',
      lifespan: 9814,
    })
    for (const { link, apgcode } of result.rare.slice(0, 5)) {
      const {
        pattern,
        fields: { generation, view },
      } = await readLink(new URL(link).hash)
      const report = takeCensus(pattern, await after(pattern, pattern, generation))
      expect(objectAt(report, pattern, view.x, view.y).group.apgcode).toBe(apgcode)
    }
  })

  test.each([1, 2])('on %i threads, Ctrl+C prints exactly the soups done so far', async (threads) => {
    // The signal is sent once the command has been listening for it through a good deal of work, however slow the machine.
    const hook = `process.on('newListener', (name) => { const since = process.cpuUsage(); if (name === 'SIGINT') { const timer = setInterval(() => process.cpuUsage(since).user > 3e6 && (clearInterval(timer), process.kill(process.pid, 'SIGINT')), 50) } })`
    const args = `search --root a --from 7 --soups 100000000 --threads ${threads} --json`.split(' ')
    const { status, stdout, stderr } = await outcomeOf(
      spawn(process.execPath, ['--import', `data:text/javascript,${hook}`, join(outDir, 'cli.js'), ...args]),
    )
    const result = JSON.parse(stdout)
    expect([status, stderr]).toEqual([130, expect.stringContaining(`--from ${7 + result.soups}.`)])
    expect(result.soups).toBeGreaterThan(0)
    expect(result).toEqual(await json(`search --root a --from 7 --soups ${result.soups}`))
  })
})

test('simmer identify prints the facts that apply', async () => {
  const { stdout } = await simmer('identify -', 'xq7_3nw17862z6952')
  expect(stdout).toMatch(/^Loafer: spaceship\nPeriod +7\nSpeed +c\/7 orthogonal.*Catagolue +https:/s)
  expect(await json('identify -', R_PENTOMINO)).toEqual({
    kind: 'methuselah',
    name: 'R-pentomino',
    period: 2,
    lifespan: 1103,
    peakPopulation: 319,
    finalPopulation: 116,
  })
})

test('simmer run saves a series with its twin, beside a picture', async () => {
  const [csv, gif] = ['series.csv', 'run.gif'].map((name) => join(scratchFolder(), name))
  const line = `run - --generations 5 --every 2 --flip -1,-1 --series ${csv} --out ${gif}`
  // Without a corner, a block grows back at once.
  expect(await json(line, '#CXRLE Pos=-1,-1\nx = 0, y = 0\n2o$2o5$3o!')).toMatchObject({
    generation: 5,
    population: 7,
    differing: 0,
  })
  expect(readFileSync(csv, 'utf8')).toBe(
    'generation,population,births,deaths,differing\n0,7,0,0,1\n2,7,2,2,0\n4,7,2,2,0\n5,7,2,2,0\n',
  )
  expect(readFileSync(gif, 'latin1')).toMatch(/^GIF/)
})

test('simmer sweep saves a row for each density, the same on any number of threads', async () => {
  const path = join(scratchFolder(), 'sweep.csv')
  const line = 'sweep --size 48x48 --densities 0:30%:0.1 --seeds 7..9'
  const { points, runs } = await json(`${line} --threads 1`)
  expect(points.map(({ density }) => density)).toEqual([0, 0.1, 0.2, 0.3])
  expect(runs[1]).toEqual({ density: 0, seed: '8', finalDensity: 0, settledAt: 0 })
  const { stdout } = await simmer(`${line} --threads 2 --out`, '', path)
  expect(stdout).toMatch(/30% +0\.0\d+ ± 0\.0\d+ +[\d,]+ ± [\d,]+ +[\d,]+ +3 +0/)
  const { finalDensity, settledAt, medianSettledAt } = points[3]
  const row = readFileSync(path, 'utf8').split('\n')[4].split(',')
  expect(row.slice(0, 8)).toEqual(
    [0.3, 3, 0, finalDensity.mean, finalDensity.error, settledAt.mean, settledAt.error, medianSettledAt].map(
      String,
    ),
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
  ['search --soups many', /soups value "many"/],
  ['run --series a.txt', /must end in \.csv/],
  ['run --every 2', /needs --out with a \.gif file, or --series/],
  ['run --size 8 --flip 9,9', /not on the board/],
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
