import type { Point } from '../../view/camera.ts'
import type { Navigator } from '../../view/navigator.ts'

/** What one pointer's drag does in place of panning. */
export interface Drag {
  /** A double-click should do this once, and its second half nothing. */
  readonly actsOnce?: boolean
  move(point: Point): void
  /** `flick` is the way that the pointer went, if its whole move was quick. */
  end(point: Point, flick?: Point): void
  /** A second finger came down, so the first was the start of a pinch. */
  cancel?(): void
}

export interface PointerTool {
  /** Returns null to let this drag pan. */
  begin(point: Point, event: PointerEvent): Drag | null
  hover(point: Point | null): void
}

/** A press that moves less than this many pixels is a tap. */
export const TAP_SLOP = 5
/** A press that stays still for this long is a hold. A move that is over sooner than this, and goes this far, is a flick. */
const [HOLD_MS, FLICK_PIXELS] = [350, 40]
export const FLICK_MS = 220
const WHEEL_LINE_PIXELS = 32

/** A fingertip is wider than a cell. These are the offsets to the cells within `reach` of one, across and down. */
export function offsetsWithin(reach: number): [number, number][] {
  const side = 2 * reach + 1
  return Array.from({ length: side * side }, (_, i) => [(i % side) - reach, Math.floor(i / side) - reach])
}

/** Drag to pan, wheel or pinch to zoom, and a tool's own use of one pointer. */
export class Gestures {
  onTap: ((point: Point) => void) | null = null
  onActedOnce: ((event: PointerEvent) => unknown) | null = null
  tool: PointerTool | null = null
  /** With no tool, what a hold turns the rest of its drag into. */
  onHold: ((point: Point, isTouch: boolean) => Drag | null) | null = null
  /** In a frame of somebody else's page, the wheel and an upright swipe scroll that page. */
  yieldsScrolling = false
  /** Where the press was, and when it began to move. */
  private pressed = { point: { x: 0, y: 0 }, ms: 0 }
  private holdTimer: ReturnType<typeof setTimeout> | undefined
  private readonly pointers = new Map<number, Point>()
  private drag: Drag | null = null
  private travelled = 0

  constructor(
    private readonly element: HTMLElement,
    private readonly navigator: Pick<Navigator, 'pan' | 'zoom'>,
  ) {
    element.addEventListener('pointerdown', (event) => this.press(event))
    element.addEventListener('pointermove', (event) => this.move(event))
    element.addEventListener('pointerup', (event) => this.release(event))
    element.addEventListener('pointercancel', (event) => this.release(event))
    element.addEventListener(
      'pointerleave',
      ({ pointerType }) => pointerType !== 'touch' && this.tool?.hover(null),
    )
    element.addEventListener('contextmenu', (event) => (this.tool ?? this.drag) && event.preventDefault())
    // Otherwise Chromium takes a flick for a fling, despite `touch-action: none`, and swallows the next tap to stop it.
    element.addEventListener('touchmove', (event) => this.claims(event) && event.preventDefault(), {
      passive: false,
    })
    element.addEventListener('wheel', (event) => this.wheel(event), { passive: false })
  }

  private claims({ touches }: TouchEvent): boolean {
    return !this.yieldsScrolling || this.drag !== null || touches.length > 1
  }

  private pointOf({ clientX, clientY }: MouseEvent): Point {
    // The canvas is shown smaller while the frame of a picture would not otherwise be in sight.
    const canvas = this.element.querySelector('canvas') ?? this.element
    const { left, top, width } = canvas.getBoundingClientRect()
    const scale = width / this.element.getBoundingClientRect().width
    return { x: (clientX - left) / scale, y: (clientY - top) / scale }
  }

  private press(event: PointerEvent): void {
    if (event.button === 2 && !this.tool) return
    const point = this.pointOf(event)
    if (event.isTrusted) this.element.setPointerCapture(event.pointerId)
    this.element.focus({ preventScroll: true })
    this.pointers.set(event.pointerId, point)
    this.drag?.cancel?.()
    const isAlone = this.pointers.size === 1
    this.travelled = isAlone ? 0 : Infinity
    this.drag = isAlone && event.button !== 1 ? (this.tool?.begin(point, event) ?? null) : null
    this.pressed = { point, ms: event.timeStamp }
    clearTimeout(this.holdTimer)
    if (this.tool || event.button !== 0) return
    this.holdTimer = setTimeout(() => {
      if (this.travelled < TAP_SLOP) this.drag = this.onHold?.(point, event.pointerType === 'touch') ?? null
    }, HOLD_MS)
  }

  private move(event: PointerEvent): void {
    const [from, to] = [this.pointers.get(event.pointerId), this.pointOf(event)]
    if (!from) return this.tool?.hover(to)
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1]
    this.pointers.set(event.pointerId, to)
    if (this.travelled < TAP_SLOP) this.pressed.ms = event.timeStamp
    this.travelled += Math.hypot(to.x - from.x, to.y - from.y)
    if (this.drag) {
      // A fast stroke has more points than frames.
      for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) this.drag.move(this.pointOf(each))
    } else if (other) {
      const spread = (point: Point): number => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y))
      this.navigator.zoom(
        spread(to) / spread(from),
        { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 },
        { x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 },
      )
    } else this.navigator.pan(to.x - from.x, to.y - from.y)
  }

  private release(event: PointerEvent): void {
    if (!this.pointers.delete(event.pointerId)) return
    const [at, { point, ms }] = [this.pointOf(event), this.pressed]
    const heading = { x: at.x - point.x, y: at.y - point.y }
    const isFlick = event.timeStamp - ms < FLICK_MS && Math.hypot(heading.x, heading.y) >= FLICK_PIXELS
    clearTimeout(this.holdTimer)
    if (event.type === 'pointercancel') this.drag?.cancel?.()
    else if (this.drag) this.drag.end(at, isFlick ? heading : undefined)
    else if (this.travelled < TAP_SLOP && event.button === 0) this.onTap?.(at)
    if (this.drag?.actsOnce) this.onActedOnce?.(event)
    this.drag = null
  }

  private wheel(event: WheelEvent): void {
    if (this.yieldsScrolling && !event.ctrlKey && !event.metaKey) return
    event.preventDefault()
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS)
    // A trackpad's pinch arrives as a wheel with Ctrl, in much smaller steps.
    const perPixel = event.ctrlKey && Math.abs(pixels) < 50 ? 0.012 : 0.0025
    this.navigator.zoom(Math.exp(-pixels * perPixel), this.pointOf(event))
  }
}
