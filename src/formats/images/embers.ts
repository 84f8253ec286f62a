// The Embers look with no GPU, at one texel a cell. It follows shaders/looks/embers.glsl, and a test compares them.
import type { Colour, Palette } from '../../core/palettes.ts'
import type { Rect } from '../../core/rect.ts'
import { type Sample, shade } from '../../core/sample.ts'

const mix = (a: Colour, b: Colour, share: number): Colour =>
  [0, 1, 2].map((i) => a[i] + (b[i] - a[i]) * share) as unknown as Colour

/** Show it each generation in turn, and ask for the pixels of any. */
export class Embers {
  /** For each cell: whether it was occupied in the last three generations, a bit each, and then bytes as in the shader. */
  private readonly lives: Uint8Array
  private readonly dying: Uint8Array
  private readonly heat: Uint8Array
  private readonly trail: Uint8Array
  private isNew = true

  constructor(
    private readonly frame: Rect,
    private readonly fade: number,
  ) {
    const cells = Number(frame.width * frame.height)
    ;[this.lives, this.dying, this.heat, this.trail] = [0, 0, 255, 0].map((value) =>
      new Uint8Array(cells).fill(value),
    )
  }

  /** Takes a sample of the frame at level 0. */
  add({ x, y, width, height, texels }: Sample): void {
    const { frame, fade, lives, dying, heat, trail, isNew } = this
    const [left, top, across] = [Number(frame.x - x), Number(frame.y - y), Number(frame.width)]
    for (let i = 0; i < lives.length; i++) {
      const column = left + (i % across)
      const row = top + Math.floor(i / across)
      const at = column >= 0 && column < width && row >= 0 && row < height ? 4 * (row * width + column) : -1
      const now = at >= 0 && texels![at] > 0 ? 1 : 0
      lives[i] = isNew ? 7 * now : (lives[i] << 1) | now
      dying[i] = now && texels![at + 2]
      if (isNew) continue
      const changed = now !== ((lives[i] >> 2) & 1)
      heat[i] = changed ? 255 : Math.max(0, heat[i] - fade)
      trail[i] = changed && now ? 255 : Math.max(0, trail[i] - fade)
    }
    this.isNew = false
  }

  /** RGBA for `rows` rows of cells from `top`, each cell a square of `scale` pixels. */
  pixels(
    palette: Palette,
    { scale = 1, transparent = false, top = 0, rows = Number(this.frame.height) } = {},
  ): Uint8Array<ArrayBuffer> {
    const [live, dead, dying] = tablesFor(palette, transparent)
    const across = Number(this.frame.width)
    const pixels = new Uint32Array(across * rows * scale * scale)
    for (let row = 0; row < rows; row++) {
      const start = row * scale * across * scale
      for (let x = 0, i = (top + row) * across; x < across; x++, i++) {
        const colour =
          this.lives[i] & 1
            ? this.dying[i]
              ? dying[this.dying[i]]
              : live[this.heat[i]]
            : dead[this.trail[i]]
        for (let k = 0; k < scale; k++) pixels[start + x * scale + k] = colour
      }
      for (let k = 1; k < scale; k++)
        pixels.copyWithin(start + k * across * scale, start, start + across * scale)
    }
    return new Uint8Array(pixels.buffer)
  }
}

let remembered: { palette: Palette; transparent: boolean; tables: Uint32Array[] } | undefined

/** Pixels by heat for live cells, by trail for empty ones, and by progress for dying ones. */
function tablesFor(palette: Palette, transparent: boolean): Uint32Array[] {
  if (remembered?.palette === palette && remembered.transparent === transparent) return remembered.tables
  const { background, ash, active, trail, fade } = palette
  const table = (colourAt: (share: number) => readonly number[]): Uint32Array =>
    new Uint32Array(
      Uint8ClampedArray.from(
        Array.from({ length: 256 }, (_, i) => [...colourAt(i / 255), 255].slice(0, 4)).flat(),
      ).buffer,
    )
  const tables = [
    table((heat) => mix(mix(ash, trail, Math.min(1, 2 * heat ** 2)), active, Math.max(0, 2 * heat ** 2 - 1))),
    table((left) => {
      const ground = mix(fade, trail, left ** 6)
      return transparent ? [...ground, 0.62 * left * 255] : mix(background, ground, 0.62 * left)
    }),
    table((progress) => mix(trail, fade, progress)),
  ]
  const { states } = palette
  states?.forEach((colour, state) => {
    const [pixel] = table(() => colour)
    if (state === 1) tables[0].fill(pixel)
    else if (state > 1) tables[2][shade(state, states.length)] = pixel
  })
  remembered = { palette, transparent, tables }
  return tables
}
