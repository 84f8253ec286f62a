// Where and when a dive is. Depth 0 is the board, and each depth below is the metapixels of the one above.
import { clamp } from '../../core/bits.ts'
import { type Camera, movedTo } from '../camera.ts'

/** The cells and generations that one cell and one generation of the depth above take. */
export interface Scale {
  readonly side: number
  readonly period: number
}

export interface Position {
  readonly depth: number
  readonly camera: Camera
  readonly generation: bigint
}

/** A cell that is larger than this, in CSS pixels, is shown as its metapixel. It fades away over this many doublings. */
const ENTRY_ZOOM = 24
const FADE_DOUBLINGS = 1.25

export class Scales {
  /** The last holds for all further depths. */
  constructor(private readonly scales: readonly Scale[]) {}

  at(depth: number): Scale {
    return this.scales[clamp(depth, 1, this.scales.length) - 1]
  }

  /** The same view, in the cells and generations of another depth. */
  convert(from: Position, depth: number): Position {
    if (from.depth === depth) return from
    return this.convert(from.depth < depth ? this.below(from) : this.above(from), depth)
  }

  /** The same view, at the depth that suits its zoom. */
  settle(position: Position): Position {
    if (position.camera.zoom > ENTRY_ZOOM) return this.settle(this.below(position))
    const isAbove = position.depth > 0 && position.camera.zoom * this.at(position.depth).side <= ENTRY_ZOOM
    return isAbove ? this.settle(this.above(position)) : position
  }

  /** How much the cells of the depth above still show, from 0 to 1. */
  cellShare({ depth, camera }: Position): number {
    return clamp(1 - Math.log2((camera.zoom * this.at(depth).side) / ENTRY_ZOOM) / FADE_DOUBLINGS, 0, 1)
  }

  private below({ depth, camera, generation }: Position): Position {
    const { side, period } = this.at(depth + 1)
    const corner = {
      ...camera,
      x: camera.x * BigInt(side),
      y: camera.y * BigInt(side),
      zoom: camera.zoom / side,
    }
    return {
      depth: depth + 1,
      camera: movedTo(corner, { x: camera.fractionX * side, y: camera.fractionY * side }),
      generation: generation * BigInt(period),
    }
  }

  private above({ depth, camera, generation }: Position): Position {
    const { side, period } = this.at(depth)
    const [x, y] = [camera.x, camera.y].map((along) => along >> BigInt(Math.log2(side)))
    const [fractionX, fractionY] = [
      Number(camera.x - x * BigInt(side)) + camera.fractionX,
      Number(camera.y - y * BigInt(side)) + camera.fractionY,
    ].map((cells) => cells / side)
    return {
      depth: depth - 1,
      camera: { ...camera, x, y, fractionX, fractionY, zoom: camera.zoom * side },
      generation: generation / BigInt(period),
    }
  }
}
