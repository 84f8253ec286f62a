import colourSource from '../../shaders/view/colour.frag.glsl?raw'
import drawSource from '../../shaders/view/draw.frag.glsl?raw'
import glowSource from '../../shaders/view/glow.frag.glsl?raw'
import twinSource from '../../shaders/view/twin.glsl?raw'
import { clamp } from '../core/bits.ts'
import { type BurnMap, burnTime } from '../core/burn.ts'
import { blend, type Colour, gridColour, outsideColour, type Palette, twinColour } from '../core/palettes.ts'
import { type Area, contains, expand } from '../core/rect.ts'
import { type Sample, shadeColours } from '../core/sample.ts'
import { openingAt } from '../core/style.ts'
import type { GpuDevice } from '../engines/gpu/device.ts'
import type { Target, Texture } from '../engines/gpu/passes.ts'
import { Surface } from '../engines/gpu/surface.ts'
import type { Change } from '../session/host.ts'
import { type Camera, placeAt, toCells, visibleRect } from './camera.ts'
import {
  type Frame,
  GLOW_REACH,
  gridLine,
  inFrame,
  type Paint,
  pastTens,
  type Picture,
  type Renderer,
} from './picture.ts'

/** From this many pixels a cell, edges are hard and hexagons are drawn as such. */
const CRISP_SCALE = 3
/** Between these zooms, cells take on a shape. A picture has the screen's zoom at any size, and so the same shapes. */
const [FLAT_ZOOM, SHAPED_ZOOM] = [4, 8]
const FAR = 1e9
/** From however far, a block of a pattern is half bright at this coverage, which is a little under that of lanes of gliders side by side. */
const LEAST_KNEE = 0.017
/** The burn map's colours start at this age, or earlier while they would span less than four doublings. */
const [BURN_FROM, MIN_BURN_RANGE] = [100n, 40]

const rgb = (colour: Colour): number[] => colour.map((channel) => channel / 255)

const LOOK_SOURCES = import.meta.glob<string>('../../shaders/looks/*.glsl', {
  query: '?raw',
  import: 'default',
  eager: true,
})

export function createGlRenderer(canvas: HTMLCanvasElement, device: GpuDevice): Renderer {
  const { context, samples } = device
  return {
    canvas,
    isSoftware: context.isSoftware,
    createPicture: () => new GlPicture(device),
    texelsOf: async ({ texels, width, height }) =>
      texels ?? new Uint8Array(await context.download(samples.target, { x: 0, y: 0, width, height })),
    idle: () => context.fences.finished(),
    collect: () => context.fences.collect(),
  }
}

/** All that a picture has taken in. */
interface Contents {
  /** Each holds a memory and a colour texture. They take turns, as a board's do. */
  readonly front: Surface
  readonly back: Surface
  readonly frame: Frame | null
  /** The back surface holds the same blocks, one picture earlier. */
  readonly canEase: boolean
  /** A new board is all activity. This is how much of that is left, for blocks that come into view later. */
  readonly firstHeat: number
  readonly hasTwin?: boolean
  readonly isLasting?: boolean
}

class GlPicture implements Picture {
  private contents: Contents
  private output: Surface | null = null
  private shades: Surface | null = null
  private difference: Surface | null = null
  private burn: { surface: Surface; of?: BurnMap } | null = null
  /** The two passes of the blur, and the contents that they were made from. */
  private glow: { surfaces: Surface[]; of: Contents | null } | null = null

  constructor(private readonly device: GpuDevice) {
    const [front, back] = [0, 1].map(() => new Surface(device.context, 2))
    this.contents = { front, back, frame: null, canEase: false, firstHeat: 1 }
  }

  update(sample: Sample, frame: Frame, change: Change, paint: Paint): void {
    const { palette, look, fade, isSteady = false } = paint
    const { context, samples } = this.device
    if (sample.texels?.length) {
      samples.reserve(sample.width, sample.height)
      context.upload(samples.textures[0], { ...sample, x: 0, y: 0 }, sample.texels)
    }
    const { front, back } = this.contents
    const { difference } = sample
    const hasTwin = difference !== undefined
    const isLasting = look === 'burn' && !hasTwin
    /** A pattern on the plane, seen from afar. */
    const isSparse = !paint.board && !paint.isSoup && frame.level > 1
    // The memory means something else with a twin, and in the burn map.
    const isSameKind = hasTwin === this.contents.hasTwin && isLasting === this.contents.isLasting
    const old = change === 'replaced' || !isSameKind ? null : this.contents.frame
    const offset = old ? inFrame(old, frame.covered.x, frame.covered.y) : [0, 0]
    const timePassed = change === 'advanced'
    const firstHeat = old
      ? this.contents.firstHeat
      : Number(
          !hasTwin &&
            !isLasting &&
            !(isSparse && frame.level > 6) &&
            (change === 'replaced' || !this.contents.isLasting),
        )
    const isComparable =
      old?.level === frame.level &&
      old.isApproximate === frame.isApproximate &&
      offset.every(Number.isInteger)
    back.reserve(frame.width, frame.height)

    const lookSource = hasTwin ? twinSource : LOOK_SOURCES[`../../shaders/looks/${look}.glsl`]
    context.pass(`${colourSource}\n${lookSource}`, {
      TWIN: hasTwin,
      LASTING: isLasting,
      SPARSE: isSparse,
      OWN_COLOURS: palette.states !== undefined,
    })(
      back.target,
      { x: 0, y: 0, width: frame.width, height: frame.height },
      {
        u_sample: samples.textures[0],
        u_sampleArea: [...inFrame(frame, sample.x, sample.y), sample.width, sample.height],
        u_memory: front.textures[0],
        u_toMemory: [...offset, old ? 2 ** (frame.level - old.level) : 1],
        u_memorySize: [old?.width ?? 0, old?.height ?? 0],
        u_comparable: isComparable,
        u_timePassed: timePassed,
        u_steady: isSteady,
        u_fading: fade / 255,
        u_trailKept: old && frame.level < old.level ? 0.1 ** (old.level - frame.level) : 1,
        u_firstHeat: firstHeat,
        u_gain: Math.min(1.9, 0.9 + 0.2 * frame.level),
        u_far: isSparse ? 0 : clamp((frame.level - 1) / 3, 0, 1),
        ...(isSparse && {
          u_knee: Math.max(LEAST_KNEE, 1.1 / 2 ** frame.level),
          u_machine: clamp((frame.level - 5) / 3, 0, 1),
        }),
        u_opening:
          paint.isSoup && look !== 'plain' && !hasTwin && !palette.states ? openingAt(sample.generation) : 1,
        ...(isLasting && this.burnUniforms(sample.generation, frame, paint, old !== null)),
        u_ash: rgb(palette.ash),
        u_active: rgb(palette.active),
        u_trail: rgb(palette.trail),
        u_fade: rgb(palette.fade),
        ...(palette.states && { u_shades: this.shadesFor(palette) }),
        ...(difference && this.twinUniforms(difference, frame, palette)),
      },
    )
    this.contents = {
      front: back,
      back: front,
      frame,
      hasTwin,
      isLasting,
      canEase: timePassed && isComparable && offset.every((blocks) => blocks === 0),
      firstHeat: timePassed ? Math.max(0, firstHeat - fade / 255) : firstHeat,
    }
  }

  swap(other: this): void {
    ;[this.contents, other.contents] = [other.contents, this.contents]
  }

  show(camera: Camera, paint: Paint, ease = 1): void {
    this.draw(null, camera, paint, { x: 0, y: 0, width: camera.width, height: camera.height }, ease)
  }

  async capture(camera: Camera, paint: Paint, area: Area): Promise<Uint8Array> {
    const { context } = this.device
    this.output ??= new Surface(context)
    this.output.reserve(area.width, area.height)
    this.draw(this.output.target, camera, paint, area)
    return new Uint8Array(await context.download(this.output.target, { ...area, x: 0, y: 0 }))
  }

  dispose(): void {
    const { front, back } = this.contents
    for (const surface of [
      front,
      back,
      this.output,
      this.shades,
      this.difference,
      this.burn?.surface,
      ...(this.glow?.surfaces ?? []),
    ])
      surface?.dispose()
  }

  private twinUniforms(
    difference: Sample,
    frame: Frame,
    palette: Palette,
  ): Record<string, Texture | number[]> {
    const { context } = this.device
    const { x, y, width, height, texels } = difference
    this.difference ??= new Surface(context)
    this.difference.reserve(width || 1, height || 1)
    if (texels?.length) context.upload(this.difference.textures[0], { x: 0, y: 0, width, height }, texels)
    return {
      u_difference: this.difference.textures[0],
      u_differenceArea: [...inFrame(frame, x, y), width, height],
      u_twin: rgb(twinColour(palette)),
      u_twinCore: rgb(blend(twinColour(palette), [255, 255, 255], palette.dark ? 0.45 : 0)),
    }
  }

  private burnUniforms(
    generation: bigint,
    frame: Frame,
    { start, burnMap }: Paint,
    isContinued: boolean,
  ): Record<string, Texture | number[]> {
    const { context } = this.device
    const burn = (this.burn ??= { surface: new Surface(context) })
    const latest = burnMap ?? (isContinued ? burn.of : undefined)
    const map = latest && latest.generation <= generation ? latest : undefined
    if (map && map !== burn.of) {
      burn.surface.reserve(map.width / 4, map.height)
      context.upload(
        burn.surface.textures[0],
        { x: 0, y: 0, width: map.width / 4, height: map.height },
        map.times,
      )
    }
    burn.of = map
    const now = burnTime(generation - start)
    return {
      u_times: burn.surface.textures[0],
      u_toTimes: map
        ? [
            ...inFrame({ ...map, covered: map.rect }, frame.covered.x, frame.covered.y),
            2 ** (frame.level - map.level),
          ]
        : [0, 0, 1],
      u_timesSize: [map?.width ?? 0, map?.height ?? 0],
      u_burnScale: [Math.min(burnTime(BURN_FROM), now - MIN_BURN_RANGE) / 255, now / 255],
    }
  }

  private shadesFor(palette: Palette): Texture {
    const { context } = this.device
    this.shades ??= new Surface(context)
    this.shades.reserve(256, 1)
    const texels = Uint8Array.from(shadeColours(palette).flatMap((colour) => [...colour, 255]))
    context.upload(this.shades.textures[0], { x: 0, y: 0, width: 256, height: 1 }, texels)
    return this.shades.textures[0]
  }

  /** The blur is made when it is first drawn, so the pictures that only lead up to a still need none. */
  private blurred({ width, height }: Frame, tint: Colour): Texture {
    const { context } = this.device
    const glow = (this.glow ??= { surfaces: [0, 1].map(() => new Surface(context)), of: null })
    const [memory] = this.contents.front.textures
    let colours = this.contents.front.textures[1]
    for (const [i, surface] of glow.of === this.contents ? [] : glow.surfaces.entries()) {
      surface.reserve(width, height)
      context.pass(glowSource, { GLOW_REACH, FIRST: i === 0 })(
        surface.target,
        { x: 0, y: 0, width, height },
        {
          u_colours: colours,
          u_memory: memory,
          u_tint: rgb(tint),
          u_size: [width, height],
          u_along: [1 - i, i],
        },
      )
      colours = surface.textures[0]
    }
    glow.of = this.contents
    return glow.surfaces[1].textures[0]
  }

  private draw(target: Target, camera: Camera, paint: Paint, area: Area, ease = 1): void {
    const { palette, board, transparent } = paint
    const { frame, front, back, canEase, hasTwin } = this.contents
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
    const [lineWidth, lineStrength] = gridLine(camera, paint)
    const solid = (colour: Colour): number[] => (transparent ? [0, 0, 0, 0] : [...rgb(colour), 1])
    const colours = front.textures[1]
    const glow = paint.glow > 0 ? this.blurred(frame, hasTwin ? twinColour(palette) : palette.trail) : colours
    const shape =
      isCrisp && paint.look !== 'plain'
        ? clamp((camera.zoom - FLAT_ZOOM) / (SHAPED_ZOOM - FLAT_ZOOM), 0, 1)
        : 0
    const visible = visibleRect(camera)
    this.device.context.pass(drawSource, {
      GRID: isCrisp && lineStrength > 0,
      EDGE: !contains(frame.covered, expand(visible, BigInt(side))) || !contains(board ?? visible, visible),
      TRANSPARENT: transparent === true,
      CRISP: isCrisp,
      HEXAGONS: camera.hexagonal && isCrisp,
      SHAPED: shape > 0,
      EASING: shape > 0 && canEase && ease < 1,
      GLOW: paint.glow > 0,
      TILED: paint.tiles && board !== null && contains(frame.covered, board),
    })(
      target,
      { ...area, x: 0, y: 0 },
      {
        u_colours: colours,
        u_before: back.textures[1],
        u_ease: ease,
        u_glow: glow,
        u_glowScale: [1 / glow.width, 1 / glow.height, paint.glow * (1 - 0.45 * shape)],
        u_shape: shape,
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
        u_background: solid(palette.background),
        u_outside: solid(outsideColour(palette)),
        u_grid: solid(gridColour(palette)),
        u_heavyGrid: solid(gridColour(palette, true)),
        u_tens: pastTens(frame),
      },
    )
  }
}
