// Runs a small soup under each rule that it is asked about, each scene and each pattern, off the page's thread.
import { expose, transfer } from 'comlink'
import { BurnRecorder } from '../analysis/burn-recorder.ts'
import type { BurnMap } from '../core/burn.ts'
import type { Sample } from '../core/sample.ts'
import type { Revision, Timeline } from '../document/timeline.ts'
import { Replay } from '../engines/replay.ts'
import { advanceTo, type Engine } from '../core/engine.ts'
import { createGrid, gridRect } from '../core/grid.ts'
import { type Palette, withStates } from '../core/palettes.ts'
import type { Rect, Size } from '../core/rect.ts'
import { coloursOf, parseRule, type Rule } from '../core/rule.ts'
import type { RulePreset } from '../core/rules/presets.ts'
import { DEFAULT_SOUP, soupOf } from '../core/settings.ts'
import { soupCells } from '../core/soup.ts'
import { buildEngine, buildTwinEngine } from '../engines/catalogue.ts'
import { Embers } from '../formats/images/embers.ts'
import { parsePattern } from '../formats/patterns/parse.ts'
import { builtInRule } from '../formats/rules/built-in.ts'
import type { LibraryEntry } from '../library/entry.ts'
import { withGliders } from '../library/explain.ts'
import type { MachineEntry } from '../library/machines.ts'
import { PatternFilm } from './pattern-film.ts'

/** A soup is shown from the first of these generations to the second, and then starts again. */
const [FIRST, LAST] = [12n, 360n]
const FADE = 12
/** On a board this small, a soup no denser than this may have nothing that grows. It is given a dense patch. */
const SPARSE = 0.2
const PATCH = { width: 14, height: 14, density: 0.5 }

const soups = new Map<string, { rule: Rule; engine: Engine; embers: Embers; generation: bigint }>()

const runs = new Map<Revision, Replay>()

const films = new Map<string, PatternFilm>()

const api = {
  async nextOf(item: LibraryEntry | MachineEntry, palette: Palette) {
    if (!films.has(item.name)) {
      const film =
        'rle' in item
          ? PatternFilm.start(withGliders(item), item.claim)
          : PatternFilm.start(parsePattern(item.emblem))
      films.set(item.name, await film)
    }
    return films.get(item.name)!.next(palette)
  },
  /** A run's cells at a generation, which may not be before the last that was asked for. */
  async sample(timeline: Timeline, generation: bigint, rect: Rect, level: number): Promise<Sample> {
    const { revision, world } = timeline.origin
    let run = runs.get(revision)
    if (!run) {
      runs.set(revision, (run = new Replay(await buildTwinEngine(world, 'cpu'), timeline)))
      await run.load(timeline)
    }
    await run.runTo(generation)
    return run.engine.sample(rect, level)
  },

  async burnMap(timeline: Timeline, generation: bigint): Promise<BurnMap> {
    const recorder = (await BurnRecorder.start(timeline))!
    await recorder.recordTo(generation, Infinity)
    recorder.replay.engine.dispose()
    return recorder.map
  },
  /** The next picture of a rule's soup, as RGBA at a pixel a cell. */
  async next({ rule: name, density }: RulePreset, { width, height }: Size, palette: Palette) {
    let soup = soups.get(name)
    const world = { rule: soup?.rule ?? parseRule(name, builtInRule), grid: createGrid(width, height) }
    const frame = gridRect(world.grid)
    if (!soup || soup.generation >= LAST || (await soup.engine.stats()).population === 0n) {
      const engine = soup?.engine ?? (await buildEngine(world, 'cpu'))
      const start = soupOf({
        ...DEFAULT_SOUP,
        width,
        height,
        density,
        seed: String(Math.random()),
        rule: world.rule,
      })
      await engine.load(start)
      if (density <= SPARSE) await engine.write({ kind: 'paint', cells: soupCells({ ...start, ...PATCH }) })
      soups.set(name, (soup = { rule: world.rule, engine, embers: new Embers(frame, FADE), generation: 0n }))
    }
    do {
      await advanceTo(soup.engine, soup.generation, ++soup.generation)
      soup.embers.add(await soup.engine.sample(frame, 0))
    } while (soup.generation < FIRST)
    const pixels = soup.embers.pixels(withStates(palette, coloursOf(world.rule)))
    return transfer(pixels, [pixels.buffer])
  },
}

export type ThumbnailsApi = typeof api

expose(api)
