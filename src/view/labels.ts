// Where labels go on a screen or a picture. The page and its stills share this, so they thin out alike.
import type { Label } from '../core/notes.ts'
import { cssColour, type Palette } from '../core/palettes.ts'
import type { Area, Size } from '../core/rect.ts'
import { type Camera, centreOf, type Point, pointOf } from './camera.ts'

export const LABEL_FONT = '600 13px/17px system-ui, sans-serif'
/** In CSS pixels. */
const [LINE_HEIGHT, PADDING_X, PADDING_Y, MAX_TEXT_WIDTH, GAP] = [17, 8, 3, 220, 4]
/** A screen has at most one label for each square of this side, so that the cells can still be seen. */
const PIXELS_PER_LABEL = 90
const MAX_MEASURED = 10_000

export interface TextBlock extends Size {
  readonly lines: readonly string[]
}

const measured = new Map<string, TextBlock>()
let ruler: CanvasRenderingContext2D | undefined

/** Some text in lines that are short enough for a label, and the size of that label. */
export function measureLabel(text: string): TextBlock {
  if (measured.has(text)) return measured.get(text)!
  ruler ??= Object.assign(document.createElement('canvas').getContext('2d')!, { font: LABEL_FONT })
  const widthOf = (line: string): number => ruler!.measureText(line).width
  const lines = text.split('\n').flatMap((paragraph) => {
    const wrapped = ['']
    // A word too long for a line is broken anywhere.
    for (const word of paragraph.match(/\S{1,24}\s*/gu) ?? []) {
      if (wrapped.at(-1) && widthOf(wrapped.at(-1) + word.trimEnd()) > MAX_TEXT_WIDTH) wrapped.push(word)
      else wrapped[wrapped.length - 1] += word
    }
    return wrapped.map((line) => line.trimEnd())
  })
  const width = Math.ceil(Math.max(...lines.map(widthOf))) + 2 * PADDING_X
  if (measured.size >= MAX_MEASURED) measured.clear()
  return measured.set(text, { lines, width, height: lines.length * LINE_HEIGHT + 2 * PADDING_Y }).get(text)!
}

/** Gives out room on a screen, first come first served. */
export class LabelLayout {
  private readonly screen: Size
  private readonly taken: Area[] = []

  constructor(private readonly camera: Camera) {
    const half = centreOf(camera)
    this.screen = { width: 2 * half.x, height: 2 * half.y }
  }

  /** Whether something could still go at a point. */
  accepts({ x, y }: Point): boolean {
    const { width, height } = this.screen
    const isFull = this.taken.length >= Math.max(8, (width * height) / PIXELS_PER_LABEL ** 2)
    return !isFull && x >= 0 && x <= width && y >= 0 && y <= height
  }

  /** Room that is centred on a point, or else just above or below that, and all on the screen. */
  place(point: Point, { width, height }: Size): Area | undefined {
    const within = (middle: number, length: number, room: number): number =>
      Math.round(Math.max(0, Math.min(middle - length / 2, room - length)))
    const [row, own] = [LINE_HEIGHT + 2 * PADDING_Y + GAP, height + GAP]
    const area = [0, -row, row, -own, own]
      .map((down) => ({
        x: within(point.x, width, this.screen.width),
        y: within(point.y + down, height, this.screen.height),
        width,
        height,
      }))
      .find((wanted) => !this.taken.some((other) => areNear(wanted, other)))
    if (area) this.taken.push(area)
    return area
  }

  /** The labels that there is room for, and where. `first` goes before any other. */
  placeLabels(labels: readonly Label[], first?: Label): Map<Label, Area> {
    const [camera, placed] = [this.camera, new Map<Label, Area>()]
    const rank = (label: Label): number =>
      label === first ? -1 : Math.abs(Math.log((label.zoom ?? camera.zoom) / camera.zoom))
    for (const label of labels.toSorted((a, b) => rank(a) - rank(b))) {
      const point = pointOf(
        { ...camera, fractionX: camera.fractionX - 0.5, fractionY: camera.fractionY - 0.5 },
        label,
      )
      const area = this.accepts(point) && this.place(point, measureLabel(label.text))
      if (area) placed.set(label, area)
    }
    return placed
  }
}

function areNear(a: Area, b: Area): boolean {
  return (
    a.x < b.x + b.width + GAP &&
    b.x < a.x + a.width + GAP &&
    a.y < b.y + b.height + GAP &&
    b.y < a.y + a.height + GAP
  )
}

/** Draws labels on the RGBA `pixels` of an area of the picture that this camera makes. */
export function drawLabels(
  pixels: Uint8Array,
  area: Area,
  camera: Camera,
  labels: readonly Label[],
  palette: Palette,
): void {
  // In a picture that is smaller than the screen, labels stay large enough to read.
  const pixelRatio = Math.max(1, camera.pixelRatio)
  const zoom = (camera.zoom * camera.pixelRatio) / pixelRatio
  for (const [{ text }, place] of new LabelLayout({ ...camera, pixelRatio, zoom }).placeLabels(labels)) {
    const [x, y] = [place.x, place.y].map((offset) => Math.round(offset * pixelRatio))
    const [left, top] = [Math.max(x, area.x), Math.max(y, area.y)]
    const width = Math.min(x + Math.ceil(place.width * pixelRatio), area.x + area.width) - left
    const height = Math.min(y + Math.ceil(place.height * pixelRatio), area.y + area.height) - top
    if (width <= 0 || height <= 0) continue
    const rows = Array.from({ length: height }, (_, row) =>
      pixels.subarray(4 * ((top + row - area.y) * area.width + left - area.x)).subarray(0, 4 * width),
    )
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
    const ground = new ImageData(width, height)
    rows.forEach((row, i) => ground.data.set(row, 4 * width * i))
    context.putImageData(ground, 0, 0)
    context.setTransform(pixelRatio, 0, 0, pixelRatio, x - left, y - top)
    drawLabel(context, measureLabel(text), palette)
    const { data } = context.getImageData(0, 0, width, height)
    rows.forEach((row, i) => row.set(data.subarray(4 * width * i, 4 * width * (i + 1))))
  }
}

function drawLabel(
  context: OffscreenCanvasRenderingContext2D,
  { lines, width, height }: TextBlock,
  { background, dark }: Palette,
): void {
  Object.assign(context, { fillStyle: cssColour(background), globalAlpha: 0.8 })
  context.roundRect(0, 0, width, height, PADDING_X)
  context.fill()
  Object.assign(context, { font: LABEL_FONT, textAlign: 'center', textBaseline: 'middle' })
  Object.assign(context, { fillStyle: dark ? '#f0f0f6' : '#161824', globalAlpha: 1 })
  lines.forEach((line, i) => context.fillText(line, width / 2, PADDING_Y + (i + 0.5) * LINE_HEIGHT))
}
