import type { Area } from '../../core/rect.ts'

/** What is always there. It is small and at the edges, so by itself it does not move the camera off the middle. */
const FIXTURES = '.readout, .sliders, .toolbar'
const COVERS = '.bottom .glass:not(.menu, .sliders, .toolbar), .settings'
/** An area narrower than this, in CSS pixels, is no use to look through. */
const LEAST_SIDE = 100
/** One line of notice on a tall screen hides nothing, and the camera should not bob as it comes and goes. */
const NEGLIGIBLE_SHARE = 0.08

/** The part of the board that no card, notice or sheet covers, in CSS pixels from its corner. Null means all of it. */
export function freeArea(root: HTMLElement, board: HTMLElement): Area | null {
  const frame = board.getBoundingClientRect()
  const over = (selector: string): Area[] =>
    Array.from(root.querySelectorAll(selector), (element) => element.getBoundingClientRect())
      .map(({ x, y, width, height }) => ({ x: x - frame.x, y: y - frame.y, width, height }))
      .filter((box) => overlaps(box, whole))
  const whole = { x: 0, y: 0, width: frame.width, height: frame.height }
  const covers = over(COVERS)
  const coveredHeight = covers.reduce((sum, { height }) => sum + height, 0)
  if (coveredHeight < NEGLIGIBLE_SHARE * frame.height) return null
  const roominess = ({ width, height }: Area): number => width * height * Math.min(width, height)
  const [best] = [...covers, ...over(FIXTURES)]
    .reduce((areas, box) => areas.flatMap((area) => around(box, area)), [whole])
    .sort((a, b) => roominess(b) - roominess(a))
  return best ?? null
}

function overlaps(a: Area, b: Area): boolean {
  return (
    Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 1 &&
    Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 1
  )
}

/** The largest parts of an area that keep clear of a box. */
function around(box: Area, area: Area): Area[] {
  if (!overlaps(box, area)) return [area]
  const [right, bottom] = [box.x + box.width, box.y + box.height]
  return [
    { ...area, width: box.x - area.x },
    { ...area, height: box.y - area.y },
    { ...area, x: right, width: area.x + area.width - right },
    { ...area, y: bottom, height: area.y + area.height - bottom },
  ].filter(({ width, height }) => Math.min(width, height) >= LEAST_SIDE)
}
