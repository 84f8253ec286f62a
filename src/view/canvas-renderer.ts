// The stand-in for browsers with no working WebGL2: the same samples on a 2D canvas, without trails.
import { blend, cssColour, gridColour, outsideColour } from '../core/palettes.ts'
import type { Area, Rect } from '../core/rect.ts'
import { type Sample, shadeColours } from '../core/sample.ts'
import { type Camera, pointOf, rowPitchOf, shearOf } from './camera.ts'
import { type Change, type Frame, gridLine, type Paint, type Picture, type Renderer } from './picture.ts'

export function createCanvasRenderer(canvas: HTMLCanvasElement): Renderer {
  return {
    canvas,
    glow: 0,
    texelsOf: async ({ texels }) => texels!,
    createPicture: () => new CanvasPicture(canvas),
    idle: async () => {},
    collect: () => false,
  }
}

class CanvasPicture implements Picture {
  private readonly canvas: HTMLCanvasElement
  private blocks = document.createElement('canvas')
  private sample: Sample | null = null
  private frame: Frame | null = null

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas
  }

  update(sample: Sample, frame: Frame, _change: Change, { palette }: Paint): void {
    const { texels, width, height } = sample
    this.frame = frame
    this.sample = texels?.length ? sample : null
    if (!texels?.length) return
    const ramp = shadeColours(palette)
    const image = new ImageData(width, height)
    for (let i = 0; i < texels.length; i += 4) {
      if (texels[i] === 0) continue
      const colour = ramp[texels[i + 2]]
      for (let channel = 0; channel < 3; channel++) image.data[i + channel] = colour[channel]
      image.data[i + 3] = 40 + texels[i]
    }
    Object.assign(this.blocks, { width, height }).getContext('2d')!.putImageData(image, 0, 0)
  }

  swap(other: this): void {
    ;[this.blocks, other.blocks] = [other.blocks, this.blocks]
    ;[this.sample, other.sample] = [other.sample, this.sample]
    ;[this.frame, other.frame] = [other.frame, this.frame]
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

  private draw(
    context: CanvasRenderingContext2D,
    camera: Camera,
    { palette, board, transparent }: Paint,
    area: Area,
  ): void {
    const { sample, frame } = this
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
    if (sample) {
      measureFrom(sample)
      context.imageSmoothingEnabled = scale < 2
      context.drawImage(
        this.blocks,
        0,
        0,
        sample.width * 2 ** sample.level,
        sample.height * 2 ** sample.level,
      )
    }
    const [lineWidth, strength] = gridLine(camera)
    if (frame?.level !== 0 || strength === 0 || transparent) return
    measureFrom(frame.covered)
    context.fillStyle = cssColour(blend(palette.background, gridColour(palette), strength))
    for (let x = 0; x < frame.width; x++) context.fillRect(x, 0, lineWidth / scale, frame.height)
    for (let y = 0; y < frame.height; y++) context.fillRect(0, y, frame.width, lineWidth / scale)
  }
}
