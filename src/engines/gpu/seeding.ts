import imagesSource from '../../../shaders/images.glsl?raw'
import seedSource from '../../../shaders/seed.frag.glsl?raw'
import symmetrySource from '../../../shaders/symmetry.frag.glsl?raw'
import { lowestBit } from '../../core/bits.ts'
import type { Area } from '../../core/rect.ts'
import {
  DENSITY_BITS,
  type RandomPart,
  randomPart,
  type Soup,
  soupKey,
  type SoupKey,
  SYMMETRY_IMAGES,
} from '../../core/soup.ts'
import type { Pass, Uniforms } from './passes.ts'
import type { BoardStorage, Buffer } from './storage.ts'

/** Reading a symmetric soup's images takes about this many times as long as a generation. */
const SYMMETRY_COST = 16

/** Fills the whole board with random cells. */
export function seedBoard(storage: BoardStorage, key: SoupKey): Promise<void> {
  const { width, height } = storage.grid
  return seed(storage, storage.front, storage.tiles, key, {
    rows: height,
    length: width,
    lastLength: 0,
    isTriangle: false,
  })
}

/** Puts a soup, which may be symmetric, in an area of an empty board. The back buffer holds its random part meanwhile. */
export async function seedSoup(storage: BoardStorage, soup: Soup, area: Area): Promise<void> {
  const part = randomPart(soup)
  const filled = [Math.max(part.length, part.lastLength), part.rows + Math.sign(part.lastLength)]
  await seed(storage, storage.back, storage.tilesUnder({ ...area, x: 0, y: 0 }), soupKey(soup), part)
  const passes = storage.tilePasses(imagesSource + symmetrySource, { TRANSPOSES: true })
  const uniforms = {
    u_soupCorner: [area.x, area.y],
    u_soupSize: [area.width, area.height],
    u_filled: filled,
    u_orientations: SYMMETRY_IMAGES[soup.symmetry].reduce(
      (bits, orientation) => bits | (1 << orientation),
      0,
    ),
  }
  await drawInTurns(storage, passes, storage.front, storage.tilesUnder(area), uniforms, SYMMETRY_COST)
}

function seed(
  storage: BoardStorage,
  into: Buffer,
  tiles: Area,
  { a, b, threshold }: SoupKey,
  part: RandomPart,
): Promise<void> {
  const uniforms = {
    u_key: [a, b],
    u_threshold: threshold,
    u_firstBit: lowestBit(threshold | (1 << DENSITY_BITS)),
    u_part: [part.rows, part.length, part.lastLength, Number(part.isTriangle)],
  }
  return drawInTurns(storage, storage.tilePasses(seedSource, { DENSITY_BITS }), into, tiles, uniforms, 1)
}

/** A huge board is seeded a band at a time, so that frames are drawn between them and disposing it stops the work. */
async function drawInTurns(
  storage: BoardStorage,
  passes: Pass[],
  into: Buffer,
  tiles: Area,
  uniforms: Uniforms,
  cost: number,
): Promise<void> {
  for (const band of storage.bands(tiles, storage.tileCells * cost)) {
    if (band.y > tiles.y) await storage.context.fences.finished()
    if (storage.disposed) return
    storage.draw(passes, into, band, uniforms)
  }
}
