import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { decode } from 'fast-png'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { simmer } from '../../src/cli/program.ts'
import { NO_CELLS } from '../../src/core/cells.ts'
import { PALETTES } from '../../src/core/palettes.ts'
import { centredRect } from '../../src/core/rect.ts'
import { DEFAULT_SOUP, soupOf, withOptions, worldOf } from '../../src/core/settings.ts'
import { soupDocument } from '../../src/document/document.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { cellsPng, packForPng } from '../../src/formats/images/picture.ts'
import { readDocument } from '../../src/formats/read.ts'
import { listCells, step } from '../support/cells.ts'
import { outcomeOf, scratchFolder, spawnSimmer } from '../support/command.ts'
import { readPattern } from '../support/read-pattern.ts'

const GLIDER = '#N Glider\nx = 3, y = 3\nbo$2bo$3o!'
const R_PENTOMINO = 'x = 3, y = 3\nb2o$2o$bo!'
/** A run that would outlast any test, so a refusal must have come before it. */
const ENDLESS = ['--generations', '1000000000000']

/** Runs `simmer run` in this process, which is much quicker than starting one. */
async function run(...args) {
  const printed = { stdout: '', stderr: '' }
  const spies = Object.keys(printed).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((printed[name] += text))),
  )
  const status = await simmer(['run', ...args])
  for (const spy of spies) spy.mockRestore()
  return { status, ...printed }
}

async function runJson(...args) {
  const { status, stdout, stderr } = await run(...args, '--json')
  expect([status, stderr]).toEqual([0, ''])
  return JSON.parse(stdout)
}

function fileWith(contents, name = 'pattern.rle') {
  const path = join(scratchFolder(), name)
  writeFileSync(path, contents)
  return path
}

async function referenceSoup(options, generations) {
  const settings = withOptions(DEFAULT_SOUP, options)
  const engine = await buildEngine(worldOf(settings), 'reference')
  await engine.load(soupOf(settings))
  await step(engine, generations)
  return listCells((await engine.read()).cells)
}

/** Walks a GIF's blocks, and gives its size and each frame's delay in hundredths of a second. */
function outlineOfGif(gif) {
  const tableBytes = (flags) => (flags & 128 ? 3 << ((flags & 7) + 1) : 0)
  const delays = []
  for (let at = 13 + tableBytes(gif[10]); gif[at] !== 0x3b; at++) {
    if (gif[at] === 0x21 && gif[at + 1] === 0xf9) delays.push(gif.readUInt16LE(at + 4))
    at += gif[at] === 0x21 ? 2 : 11 + tableBytes(gif[at + 9])
    while (gif[at] > 0) at += gif[at] + 1
  }
  return { size: [gif.readUInt16LE(6), gif.readUInt16LE(8)], delays }
}

describe('running', () => {
  test('with no options, it describes the default million-cell soup at generation 0', async () => {
    const result = await runJson()
    expect(Object.keys(result)).toEqual(['generation', 'population', 'rule', 'bounds'])
    expect(result).toMatchObject({ generation: 0, rule: 'B3/S23' })
    expect(result.bounds).toEqual({ x: -512, y: -512, width: 1024, height: 1024 })
    expect(result.population / 2 ** 20).toBeCloseTo(0.5, 2)
  })

  test('every soup option reaches the board', async () => {
    const out = join(scratchFolder(), 'soup.rle')
    const flags = '--size 50x40 --density 37.5% --seed tuesday --rule highlife --edges klein --patch 30'
    await runJson(...flags.split(' '), '--symmetry', 'rotate2', '--generations', '60', '--out', out)
    const options = {
      width: 50,
      height: 40,
      density: 0.375,
      seed: 'tuesday',
      rule: 'B36/S23',
      edges: 'klein',
    }
    const expected = await referenceSoup({ ...options, patch: 30, symmetry: 'rotate2' }, 60)
    expect(listCells((await readPattern(readFileSync(out))).cells)).toEqual(expected)
  })

  test.each([[[]], [['--engine', 'cpu']], [['--engine', 'hashlife']], [['--engine', 'reference']]])(
    'a file with no grid runs on the unbounded plane, given %j',
    async (engine) => {
      const result = await runJson(fileWith(R_PENTOMINO), '--generations', '1103', ...engine)
      expect(result).toMatchObject({ generation: 1103, population: 116, bounds: { width: 501, height: 525 } })
    },
  )

  test('generations count from the file’s own, and JSON keeps every digit', async () => {
    const file = fileWith(`#CXRLE Pos=1,1 Gen=7\n${GLIDER}`)
    const { stdout } = await run(file, '--generations', String(4n * 10n ** 30n), '--json')
    const place = 10n ** 30n + 1n
    expect(stdout).toBe(
      `{"generation":${4n * 10n ** 30n + 7n},"population":5,"rule":"B3/S23","bounds":{"x":${place},"y":${place},"width":3,"height":3}}\n`,
    )
  })

  test('an empty board has null bounds, and says "none" as text', async () => {
    expect(await runJson('--size', '8', '--density', '0')).toMatchObject({ population: 0, bounds: null })
    expect((await run('--size', '8', '--density', '0')).stdout).toMatch(/B3\/S23:T8,8\nBounds +none\n$/)
  })

  test('--size centres a file’s pattern on a torus, and --edges changes what the edge does', async () => {
    const file = fileWith(GLIDER)
    const lap = [file, '--size', '10x10', '--generations', '40']
    expect(await runJson(...lap)).toMatchObject({ population: 5, bounds: { x: -1, y: -1 } })
    expect(await runJson(...lap, '--edges', 'dead')).toMatchObject({ population: 4 })
  })

  test('a pattern that states its position keeps it on a new board', async () => {
    const result = await runJson(fileWith(`#CXRLE Pos=-9,4\n${GLIDER}`), '--size', '20x20')
    expect(result.bounds).toMatchObject({ x: -9, y: 4 })
  })

  test('--rule keeps a file’s grid, and --edges unbounded drops it', async () => {
    const file = fileWith('x = 3, y = 3, rule = B3/S23:T10,10\nbo$2bo$3o!')
    expect((await run(file, '--rule', '23/36')).stdout).toContain('B36/S23:T10,10')
    expect((await runJson(file, '--edges', 'unbounded', '--generations', '400')).bounds.x).toBe(99)
  })
})

describe('saving', () => {
  const SOUP = ['--size', '40x30', '--seed', 'saved']

  test.each(['a.rle', 'a.RLE.gz', 'a.mc', 'a.b.mc.gz', 'a.png'])(
    'a run resumes exactly from %s',
    async (name) => {
      const folder = scratchFolder()
      await runJson(...SOUP, '--generations', '20', '--out', join(folder, name))
      const resumed = await runJson(join(folder, name), '--generations', '30')
      expect(resumed).toEqual(await runJson(...SOUP, '--generations', '50'))
      expect(readdirSync(folder)).toEqual([name])
    },
  )

  test('a .cells.gz file is gzipped plaintext under the pattern’s name', async () => {
    const out = join(scratchFolder(), 'glider.cells.gz')
    await runJson(fileWith(GLIDER), '--out', out)
    expect(gunzipSync(readFileSync(out)).toString()).toMatch(/^!Name: Glider\n[^]*\.O\.?\n\.\.O\nOOO\n$/)
  })

  test('a PNG shows the chosen view at the chosen scale and palette', async () => {
    const out = join(scratchFolder(), 'glider.png')
    await runJson(fileWith(GLIDER), '--out', out, '--scale', '2', '--palette', 'ink', '--view', '-1,0,8x1')
    const { width, height, data, palette } = decode(readFileSync(out))
    expect([width, height, palette[1]]).toEqual([16, 2, PALETTES.ink.active])
    expect([...data]).toEqual([0b00001100, 0, 0b00001100, 0])
  })

  test('a PNG names its soup only while that soup still gives the board', async () => {
    const [first, same, changed] = ['1.png', '2.png', '3.png'].map((name) => join(scratchFolder(), name))
    await runJson(...SOUP, '--out', first, '--palette', 'paper')
    await runJson(first, '--generations', '5', '--out', same)
    await runJson(first, '--generations', '5', '--out', changed, '--rule', 'HighLife')
    const kept = { generation: 5n, origin: { soup: { seed: 'saved' } }, palette: 'paper' }
    expect(await readDocument(readFileSync(same))).toMatchObject(kept)
    expect((await readDocument(readFileSync(changed))).origin.soup).toBeUndefined()
  })

  test('a PNG that carries only a soup is run to its generation', async () => {
    const soup = withOptions(DEFAULT_SOUP, { width: 40, height: 30, seed: 'saved' })
    const board = packForPng({ ...soupDocument(soup), generation: 20n })
    const png = await cellsPng(NO_CELLS, centredRect(1, 1), { states: 2, palette: PALETTES.ember, board })
    const resumed = await runJson(fileWith(png, 'soup.png'), '--generations', '30')
    expect(resumed).toEqual(await runJson(...SOUP, '--generations', '50'))
  })

  test.each([
    [['--generations', '0'], 1, 5],
    [['--generations', '10'], 11, 5],
    [['--generations', '10', '--every', '4', '--fps', '10'], 4, 10],
    [['--generations', '900'], 301, 5],
  ])('a GIF of %j has %i frames', async (flags, frames, delay) => {
    const out = join(scratchFolder(), 'soup.gif')
    const result = await runJson(...SOUP, ...flags, '--scale', '2', '--out', out)
    expect(outlineOfGif(readFileSync(out))).toEqual({ size: [80, 60], delays: Array(frames).fill(delay) })
    expect(result).toEqual(await runJson(...SOUP, ...flags.slice(0, 2)))
  })

  test('a GIF on the unbounded plane is large enough for every frame', async () => {
    const out = join(scratchFolder(), 'glider.gif')
    const result = await runJson(fileWith(GLIDER), '--generations', '40', '--out', out)
    expect(outlineOfGif(readFileSync(out)).size).toEqual([13, 13])
    expect(result).toMatchObject({ generation: 40, bounds: { x: 10, y: 10 } })
  })
})

describe('refusing', () => {
  async function expectRefusal(args, message, status = 1) {
    const result = await run(...args)
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) })
    expect(result.stderr).not.toMatch(/\n +at |unexpectedly|[^\P{Cc}\n]/u)
  }

  test.each([
    ['--size 0x5', /size 0×5/],
    ['--size 65536x65536', /too large|limit/],
    ['--density 37.5', /density value "37.5"/],
    ['--generations -1', /"-1" is not valid/],
    ['--rule Codd', /"Codd" is unknown.*Codd\.rule/],
    ['--rule R2,C3,S1,B0 --edges unbounded', /needs a finite board/],
    ['--engine gpu', /only on the page/],
    ['--scale 2', /--scale needs --out/],
    ['no-such-file.rle', /Cannot read "no-such-file.rle": no such file/],
    ['. ', /Cannot read "."/],
    ['any.rle --seed 1', /--seed describes a soup/],
  ])('%s exits 1 and names the cause', (flags, message) => expectRefusal(flags.trim().split(' '), message))

  test('an unknown option exits 2, without its control characters', () =>
    expectRefusal(['--\x1b[2Jsise'], /unknown option/, 2))

  test('a bad file is named with its line, and cannot control the terminal', () =>
    expectRefusal([fileWith('x = 1, y = 1, rule = \x1b]0;hi\x07\no!', 'bad.rle')], /bad\.rle.*Line 1/))

  test('a pattern that does not fit is refused with its size', () =>
    expectRefusal([fileWith('x = 0, y = 0\n30o$o!'), '--size', '20x20'], /30×2 cells.*20×20 board/))

  test('dying cells are not run under a rule that lacks their state', () =>
    expectRefusal([fileWith('x = 2, y = 1, rule = /2/3\nAB!'), '--rule', 'Life'], /state 2/))

  test.each([
    ['out.jpg', [], /extension must be/],
    ['out.png.gz', [], /extension must be/],
    ['missing/out.rle', [], /Cannot write .*no such file/],
    ['folder.rle', [], /is a directory/],
    ['out.png', ['--scale', '64'], /smaller --scale/],
    ['out.png', ['--fps', '5'], /--fps needs --out with a \.gif/],
    ['out.png', ['--view', '1,2'], /view value/],
    ['out.gif', ['--fps', '51'], /from 1 to 50/],
    ['out.gif', ['--every', '1'], /larger --every/],
  ])('--out %s %j is refused before the run, leaving no file', async (name, flags, message) => {
    const folder = scratchFolder()
    mkdirSync(join(folder, 'folder.rle'))
    await expectRefusal([...ENDLESS, '--out', join(folder, name), ...flags], message)
    expect(readdirSync(folder)).toEqual(['folder.rle'])
  })

  test('a result that cannot be saved leaves the older file as it was', async () => {
    const out = fileWith('older', 'far.cells')
    await expectRefusal([fileWith('#Life 1.06\n0 0\n2000000000 2000000000\n'), '--out', out], /plaintext/i)
    expect(readFileSync(out, 'utf8')).toBe('older')
  })
})

describe('in a shell', () => {
  test('it reads standard input, and prints nothing else when stderr is a pipe', async () => {
    const child = spawnSimmer(['run', '-', '--generations', '1103', '--json'])
    child.stdin.end(R_PENTOMINO)
    const { status, stdout, stderr } = await outcomeOf(child)
    expect([status, stderr, JSON.parse(stdout).population]).toEqual([0, '', 116])
  })

  test('it ends quietly when its reader has gone', async () => {
    const child = spawnSimmer(['run', '--size', '16'])
    child.stdout.destroy()
    expect(await outcomeOf(child)).toMatchObject({ status: 0, stderr: '' })
  })

  test('on a terminal, a progress line is drawn and then erased', async () => {
    const { isTTY } = process.stderr
    process.stderr.isTTY = true
    vi.stubEnv('TERM', 'xterm')
    let nowMs = 0
    vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 60))
    onTestFinished(() => {
      process.stderr.isTTY = isTTY
      vi.unstubAllEnvs()
      vi.restoreAllMocks()
    })
    const { stderr } = await run('--size', '64', '--generations', '1000')
    expect(stderr).toMatch(/Generation [\d,]+ of 1,000 \(\d+%\), \d+ (s|min) left/)
    expect(stderr.endsWith('\r\x1b[K')).toBe(true)
  })

  test('--help lists the options on stdout', async () => {
    const { status, stdout } = await run('--help')
    expect(status).toBe(0)
    for (const name of ['size', 'density', 'generations', 'out', 'json', 'fps'])
      expect(stdout).toContain(`--${name}`)
  })
})
