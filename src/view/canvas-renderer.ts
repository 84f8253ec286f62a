// The stand-in for browsers with no working WebGL2: the same samples on a 2D canvas. Every look with a memory is Embers.
import { blend, type Colour, cssColour, gridColour, outsideColour, twinColour } from '../core/palettes.ts'
import type { Area, Rect } from '../core/rect.ts'
import { type Sample, shadeColours } from '../core/sample.ts'
import { Embers } from '../formats/images/embers.ts'
import type { Change } from '../session/host.ts'
import { type Camera, pointOf, rowPitchOf, shearOf } from './camera.ts'
import { type Frame, gridLine, type Paint, pastTens, type Picture, type Renderer } from './picture.ts'

export function createCanvasRenderer(canvas: HTMLCanvasElement): Renderer {
  return {
    canvas,
    isSoftware: true,
    texelsOf: async ({ texels }) => texels!,
    createPicture: () => new CanvasPicture(canvas),
    idle: async () => {},
    collect: () => false,
  }
}

interface Layer {
  readonly index: number
  /** Where its blocks lie. */
  readonly sample: Pick<Sample, 'x' | 'y' | 'level' | 'width' | 'height'>
  readonly blocks: HTMLCanvasElement
}

class CanvasPicture implements Picture {
  /** The board, and over it the difference from its twin. */
  private layers: Layer[] = []
  private frame: Frame | null = null
  private embers: Embers | null = null

  constructor(private readonly canvas: HTMLCanvasElement) {}

  update(sample: Sample, frame: Frame, change: Change, paint: Paint): void {
    const [{ difference }, { palette, look, fade, isSoup, isSteady }] = [sample, paint]
    const { covered, level, width, height } = (this.frame = frame)
    if (look === 'plain' || difference) {
      const ramp = shadeColours(difference ? { ...palette, active: palette.ash } : palette)
      this.embers = null
      this.layers = [
        ...this.flatLayer(0, sample, ramp),
        ...this.flatLayer(1, difference, [twinColour(palette)]),
      ]
      return
    }
    const kept = change === 'replaced' ? null : this.embers?.reframed(covered, level)
    this.embers = kept ?? new Embers(covered, fade, { level, isSoup })
    this.embers.fade = fade
    this.embers.add(sample, change === 'advanced')
    const { buffer } = this.embers.pixels(palette, { transparent: true, isSteady })
    const image = new ImageData(new Uint8ClampedArray(buffer), width, height)
    this.layers = [this.layer(0, { ...covered, level, width, height }, image)]
  }

  swap(other: this): void {
    ;[this.layers, other.layers] = [other.layers, this.layers]
    ;[this.frame, other.frame] = [other.frame, this.frame]
    ;[this.embers, other.embers] = [other.embers, this.embers]
  }

  show(camera: Camera, paint: Paint): void {
    if (!this.frame) return
    this.draw(this.canvas.getContext('2d')!, camera, paint, {
      x: 0,
      y: 0,
      width: camera.width,
      height: camera.height,
    })
  }

  async capture(camera: Camera, paint: Paint, area: Area): Promise<Uint8Array> {
    const context = Object.assign(document.createElement('canvas'), {
      width: area.width,
      height: area.height,
    }).getContext('2d')!
    this.draw(context, camera, paint, area)
    return new Uint8Array(context.getImageData(0, 0, area.width, area.height).data.buffer)
  }

  dispose(): void {}

  private flatLayer(index: number, sample: Sample | undefined, ramp: readonly Colour[]): Layer[] {
    if (!sample?.texels?.length) return []
    const { texels, width, height } = sample
    const image = new ImageData(width, height)
    for (let i = 0; i < texels.length; i += 4) {
      if (texels[i] === 0) continue
      const colour = ramp[texels[i + 2]]
      for (let channel = 0; channel < 3; channel++) image.data[i + channel] = colour[channel]
      image.data[i + 3] = 40 + texels[i]
    }
    return [this.layer(index, sample, image)]
  }

  private layer(index: number, sample: Layer['sample'], image: ImageData): Layer {
    const { width, height } = image
    const blocks =
      this.layers.find((layer) => layer.index === index)?.blocks ?? document.createElement('canvas')
    Object.assign(blocks, { width, height }).getContext('2d')!.putImageData(image, 0, 0)
    return { index, sample, blocks }
  }

  private draw(context: CanvasRenderingContext2D, camera: Camera, paint: Paint, area: Area): void {
    const { palette, board, transparent } = paint
    const { frame } = this
    const scale = camera.zoom * camera.pixelRatio
    const measureFrom = (origin: Pick<Rect, 'x' | 'y'>): void => {
      const { x, y } = pointOf(camera, origin)
      const [left, top] = [
        Math.round(x * camera.pixelRatio) - area.x,
        Math.round(y * camera.pixelRatio) - area.y,
      ]
      context.setTransform(scale, 0, -scale * shearOf(camera), scale * rowPitchOf(camera), left, top)
    }
    context.resetTransform()
    context.clearRect(0, 0, area.width, area.height)
    if (!transparent) {
      context.fillStyle = cssColour(board ? outsideColour(palette) : palette.background)
      context.fillRect(0, 0, area.width, area.height)
      context.fillStyle = cssColour(palette.background)
      if (board) measureFrom(board)
      if (board) context.fillRect(0, 0, Number(board.width), Number(board.height))
    }
    for (const { sample, blocks } of this.layers) {
      measureFrom(sample)
      context.imageSmoothingEnabled = scale < 2
      context.drawImage(blocks, 0, 0, sample.width * 2 ** sample.level, sample.height * 2 ** sample.level)
    }
    const [lineWidth, strength] = gridLine(camera, paint)
    if (frame?.level !== 0 || strength === 0 || transparent) return
    measureFrom(frame.covered)
    for (const gap of [1, 10]) {
      const [left, top] = pastTens(frame).map((past) => (10 - past) % gap)
      context.fillStyle = cssColour(blend(palette.background, gridColour(palette, gap > 1), strength))
      for (let x = left; x < frame.width; x += gap) context.fillRect(x, 0, lineWidth / scale, frame.height)
      for (let y = top; y < frame.height; y += gap) context.fillRect(0, y, frame.width, lineWidth / scale)
    }
  }
}
