import colourSource from '../../shaders/view/colour.frag.glsl?raw'
import drawSource from '../../shaders/view/draw.frag.glsl?raw'
import { type Colour, gridColour, outsideColour, type Palette } from '../core/palettes.ts'
import type { Area } from '../core/rect.ts'
import type { Sample } from '../core/sample.ts'
import type { Target } from '../engines/gpu/passes.ts'
import type { GpuDevice } from '../engines/gpu/device.ts'
import { Surface } from '../engines/gpu/surface.ts'
import { type Camera, placeAt, toCells } from './camera.ts'
import {
  type Change,
  type Frame,
  gridLine,
  inFrame,
  type Look,
  type Picture,
  type Renderer,
} from './picture.ts'

/** From this many pixels a cell, edges are hard and hexagons are drawn as such. */
const CRISP_SCALE = 3
const FAR = 1e9

const rgb = (colour: Colour): number[] => colour.map((channel) => channel / 255)

export function createGlRenderer(canvas: HTMLCanvasElement, device: GpuDevice): Renderer {
  const { fences } = device.context
  return {
    canvas,
    createPicture: () => new GlPicture(device),
    idle: () => fences.finished(),
    collect: () => fences.collect(),
  }
}

class GlPicture implements Picture {
  private readonly device: GpuDevice
  /** Each holds a memory and a colour texture. They take turns, as a board's do. */
  private front: Surface
  private back: Surface
  private output: Surface | null = null
  private frame: Frame | null = null
  /** Pictures since the board was new. A new board is all activity, and is taken to cool from there. */
  private age = 0

  constructor(device: GpuDevice) {
    this.device = device
    this.front = new Surface(device.context, 2)
    this.back = new Surface(device.context, 2)
  }

  update(sample: Sample, frame: Frame, change: Change, palette: Palette, past: Picture = this): void {
    const { context, samples } = this.device
    if (sample.texels?.length) {
      samples.reserve(sample.width, sample.height)
      context.upload(samples.textures[0], { ...sample, x: 0, y: 0 }, sample.texels)
    }
    const source = past instanceof GlPicture ? past : this
    const old = change === 'replaced' ? null : source.frame
    const offset = old ? inFrame(old, frame.covered.x, frame.covered.y) : [0, 0]
    this.age = old ? source.age + (change === 'advanced' ? 1 : 0) : 0
    this.back.reserve(frame.width, frame.height)
    context.pass(colourSource)(
      this.back.target,
      { x: 0, y: 0, width: frame.width, height: frame.height },
      {
        u_sample: samples.textures[0],
        u_sampleArea: [...inFrame(frame, sample.x, sample.y), sample.width, sample.height],
        u_memory: source.front.textures[0],
        u_toMemory: [...offset, old ? 2 ** (frame.level - old.level) : 1],
        u_memorySize: [old?.width ?? 0, old?.height ?? 0],
        u_comparable:
          old?.level === frame.level && old.isRough === frame.isRough && offset.every(Number.isInteger),
        u_timePassed: change === 'advanced',
        u_trails: palette.trails,
        u_trailKept: old && past === this && frame.level < old.level ? 0.1 ** (old.level - frame.level) : 1,
        u_firstHeat: Math.max(0.15, 0.9 ** this.age),
        u_gain: Math.min(1.9, 0.9 + 0.2 * frame.level),
        u_ash: rgb(palette.ash),
        u_active: rgb(palette.active),
        u_trail: rgb(palette.trail),
        u_fade: rgb(palette.fade),
      },
    )
    ;[this.front, this.back, this.frame] = [this.back, this.front, frame]
  }

  show(camera: Camera, look: Look): void {
    this.draw(null, camera, look, { x: 0, y: 0, width: camera.width, height: camera.height })
  }

  async capture(camera: Camera, look: Look, area: Area): Promise<Uint8Array> {
    const { context } = this.device
    this.output ??= new Surface(context)
    this.output.reserve(area.width, area.height)
    this.draw(this.output.target, camera, look, area)
    return new Uint8Array(await context.download(this.output.target, { ...area, x: 0, y: 0 }))
  }

  dispose(): void {
    for (const surface of [this.front, this.back, this.output]) surface?.dispose()
  }

  private draw(target: Target, camera: Camera, { palette, board, transparent }: Look, area: Area): void {
    const { frame } = this
    if (!frame) return
    const { pixelRatio } = camera
    const [side, scale] = [2 ** frame.level, camera.zoom * pixelRatio]
    const isWhole = Math.abs(scale - Math.round(scale)) < 1e-6 && scale > 0.5
    const isCrisp = frame.level === 0 && (scale >= CRISP_SCALE || (isWhole && !camera.hexagonal))
    // A canvas's rows run upwards. A capture's are read back in the order they are drawn.
    const [top, down] = target ? [area.y, 1] : [area.height, -1]
    const corner = placeAt(camera, { x: area.x / pixelRatio, y: top / pixelRatio }, frame.covered)
    // When cells are whole pixels wide, their edges are moved onto pixel edges, so that none is blurred.
    const snap = (cells: number): number => (isWhole ? Math.round(cells * scale) / scale : cells)
    const perPixel = (dx: number, dy: number): number[] =>
      Object.values(toCells(camera, dx / pixelRatio / side, dy / pixelRatio / side))
    const [lineWidth, lineStrength] = gridLine(camera)
    const solid = (colour: Colour): number[] => (transparent ? [0, 0, 0, 0] : [...rgb(colour), 1])
    const colours = this.front.textures[1]
    this.device.context.pass(drawSource, { CRISP: isCrisp, HEXAGONS: camera.hexagonal && isCrisp })(
      target,
      { ...area, x: 0, y: 0 },
      {
        u_colours: colours,
        u_size: [frame.width, frame.height],
        u_texelSize: [1 / colours.width, 1 / colours.height],
        u_board: board
          ? [
              ...inFrame(frame, board.x, board.y),
              ...inFrame(frame, board.x + board.width, board.y + board.height).map(Math.ceil),
            ]
          : [-FAR, -FAR, FAR, FAR],
        u_corner: [snap(corner.x) / side, snap(corner.y) / side],
        u_perPixelX: perPixel(1, 0),
        u_perPixelY: perPixel(0, down),
        u_sharpness: Math.max(1, scale * side),
        u_gridLine: [lineWidth, frame.level === 0 ? lineStrength : 0],
        u_trails: frame.level === 0 ? 1 - 0.58 * lineStrength : 1,
        u_background: solid(palette.background),
        u_outside: solid(outsideColour(palette)),
        u_grid: solid(gridColour(palette)),
      },
    )
  }
}
