/** A rectangle of cells. x grows to the right and y downwards, everywhere in Simmer. */
export interface Box<T> {
  readonly x: T
  readonly y: T
  readonly width: T
  readonly height: T
}

/** A rectangle on the plane, in Golly's coordinates, exact at any distance. */
export type Rect = Box<bigint>

/** One cell of the plane. */
export type Place = Pick<Rect, 'x' | 'y'>

/** A rectangle measured from the top-left cell of a board or bitmap. */
export type Area = Box<number>

/** In pixels. */
export interface Size {
  readonly width: number
  readonly height: number
}

export const minBig = (a: bigint, b: bigint): bigint => (a < b ? a : b)
export const maxBig = (a: bigint, b: bigint): bigint => (a > b ? a : b)

export function rect(
  x: number | bigint,
  y: number | bigint,
  width: number | bigint,
  height: number | bigint,
): Rect {
  return { x: BigInt(x), y: BigInt(y), width: BigInt(width), height: BigInt(height) }
}

export function intersect(a: Rect, b: Rect): Rect | null {
  const x = maxBig(a.x, b.x)
  const y = maxBig(a.y, b.y)
  const width = minBig(a.x + a.width, b.x + b.width) - x
  const height = minBig(a.y + a.height, b.y + b.height) - y
  return width > 0n && height > 0n ? { x, y, width, height } : null
}

export function union(a: Rect | null, b: Rect): Rect {
  if (!a) return b
  const x = minBig(a.x, b.x)
  const y = minBig(a.y, b.y)
  const width = maxBig(a.x + a.width, b.x + b.width) - x
  return { x, y, width, height: maxBig(a.y + a.height, b.y + b.height) - y }
}

export function contains(outer: Rect, inner: Rect): boolean {
  const shared = intersect(outer, inner)
  return shared?.width === inner.width && shared.height === inner.height
}

export function expand({ x, y, width, height }: Rect, margin: bigint): Rect {
  return { x: x - margin, y: y - margin, width: width + 2n * margin, height: height + 2n * margin }
}

/** `inner`, measured from the top-left cell of `outer`. */
export function areaWithin(outer: Rect, inner: Rect): Area {
  const [x, y, width, height] = [inner.x - outer.x, inner.y - outer.y, inner.width, inner.height].map(Number)
  return { x, y, width, height }
}

/** The inverse of `areaWithin`. */
export function rectWithin(outer: Rect, area: Area): Rect {
  return rect(outer.x + BigInt(area.x), outer.y + BigInt(area.y), area.width, area.height)
}

/** A rectangle centred on the origin the way Golly centres a bounded grid. */
export function centredRect(width: number | bigint, height: number | bigint): Rect {
  return rect(-(BigInt(width) / 2n), -(BigInt(height) / 2n), width, height)
}
