// The options that shape a PNG or GIF.
import type { Command } from 'commander'
import { CapacityError, InputError, quote } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { PALETTE_NAMES } from '../core/palettes.ts'
import { type Rect, rect } from '../core/rect.ts'
import { parseStyle } from '../core/settings.ts'
import { DEFAULT_PALETTE, DEFAULT_TRAIL, type Style } from '../core/style.ts'
import type { Document } from '../document/document.ts'
import { MAX_GIF_RATE } from '../formats/limits.ts'

const MAX_PIXELS_PER_CELL = 64
const DEFAULT_FPS = 20
/** Unless told otherwise, a long run skips generations to keep to this many steps between frames. */
const DEFAULT_FRAME_STEPS = 300n

/** The options as they were typed. */
export interface PictureOptions {
  scale?: string
  palette?: string
  look?: string
  trail?: string
  colours?: string
  view?: string
  transparent?: boolean
  every?: string
  /** It shares `every`. */
  series?: string
  fps?: string
}

export interface PictureSettings {
  readonly pixelsPerCell: number
  readonly style: Style
  /** The rectangle to show, or null for everything. */
  readonly view: Rect | null
  readonly transparent: boolean
  readonly generationsPerFrame: bigint
  readonly framesPerSecond: number
}

const FORMATS_BY_OPTION: Record<Exclude<keyof PictureOptions, 'series'>, readonly string[]> = {
  scale: ['png', 'gif'],
  palette: ['png', 'gif'],
  look: ['png', 'gif'],
  trail: ['png', 'gif'],
  colours: ['png', 'gif'],
  view: ['png', 'gif'],
  transparent: ['png'],
  every: ['gif'],
  fps: ['gif'],
}

export function addPictureOptions(command: Command): Command {
  return command
    .optionsGroup('Pictures:')
    .option('--scale <N>', `pixels a cell, up to ${MAX_PIXELS_PER_CELL} (default: 1)`)
    .option('--palette <NAME>', `${PALETTE_NAMES.join(', ')} (default: ${DEFAULT_PALETTE})`)
    .option('--look <NAME>', 'plain, or embers as on the page (default: plain)')
    .option('--trail <N>', `the generations that a trail lasts in embers (default: ${DEFAULT_TRAIL})`)
    .option('--colours <LIST>', "five colours as rrggbb in place of the palette's")
    .option('--view <X,Y,WxH>', 'show only this rectangle of cells, such as -20,-10,64x48')
    .option('--transparent', "leave a PNG's background clear")
    .option(
      '--every <N>',
      `the generations between a series' rows or a GIF's frames (default: 1, or for a GIF enough for ${DEFAULT_FRAME_STEPS + 1n} frames)`,
    )
    .option('--fps <N>', `a GIF's frames a second, up to ${MAX_GIF_RATE} (default: ${DEFAULT_FPS})`)
    .optionsGroup('Options:')
}

/** Checks the options for a run of `steps` generations. One that `format` would ignore is refused. */
export function pictureSettings(options: PictureOptions, format: string, steps: bigint): PictureSettings {
  for (const [name, formats] of Object.entries(FORMATS_BY_OPTION)) {
    if (options[name as keyof PictureOptions] === undefined || formats.includes(format)) continue
    if (name === 'every' && options.series !== undefined) continue
    throw new InputError(
      `--${name} needs --out with a .${formats.join(' or .')} file${name === 'every' ? ', or --series' : ''}.`,
    )
  }
  const { scale = '1', view, transparent = false, every, fps = `${DEFAULT_FPS}` } = options
  const style = parseStyle({ look: 'plain', ...options })
  if (style.look !== 'plain' && style.look !== 'embers')
    throw new InputError(`The ${style.look} look is drawn only on the page. Use embers or plain.`)
  return {
    style,
    pixelsPerCell: Number(parseCount('scale', scale, MAX_PIXELS_PER_CELL)),

    view: view === undefined ? null : parseView(view),
    transparent,
    generationsPerFrame:
      every === undefined ? (steps - 1n) / DEFAULT_FRAME_STEPS + 1n : parseCount('every', every),
    framesPerSecond: Number(parseCount('fps', fps, MAX_GIF_RATE)),
  }
}

/** With no palette asked for, a picture has the colours of the one that was opened. */
export function styleFor(
  { style }: PictureSettings,
  { palette = DEFAULT_PALETTE, colours }: Document,
): Style {
  return { palette, colours: style.palette ? undefined : colours, ...style }
}

/** Refuses a picture that would be too large, so that no run is spent on it. */
export function checkFrame(frame: Rect, pixelsPerCell: number, maxPixels: number): void {
  const [width, height] = [frame.width, frame.height].map((side) => side * BigInt(pixelsPerCell))
  if (width * height <= maxPixels) return
  throw new CapacityError(
    `The picture needs at least ${formatCount(width)}×${formatCount(height)} pixels, and the limit is ${formatCount(maxPixels)} in all. ` +
      `Choose a part with --view${pixelsPerCell > 1 ? ', or a smaller --scale' : ''}.`,
  )
}

function parseCount(name: string, text: string, max = Infinity): bigint {
  if (/^\d+$/.test(text) && BigInt(text) >= 1 && BigInt(text) <= max) return BigInt(text)
  const range = max === Infinity ? 'above 0' : `from 1 to ${max}`
  throw new InputError(`The ${name} value ${quote(text)} is not valid: it must be a whole number ${range}.`)
}

function parseView(text: string): Rect {
  const match = /^(-?\d+),(-?\d+),([1-9]\d*)[x×,]([1-9]\d*)$/i.exec(text.replace(/\s/g, ''))
  if (!match) {
    throw new InputError(
      `The view value ${quote(text)} is not valid: it must be a top-left cell and a size, such as -20,-10,64x48.`,
    )
  }
  const [x, y, width, height] = match.slice(1).map(BigInt)
  return rect(x, y, width, height)
}
