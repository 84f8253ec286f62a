import sparksSource from '../../../shaders/sparks.frag.glsl?raw'
import type { Pass, Texture } from './passes.ts'
import { type BoardStorage, storeQuads } from './storage.ts'

const LIST_WIDTH = 1024
/** A longer list is written in parts. */
const MAX_CELLS = LIST_WIDTH ** 2 - 1

/** Brings scattered cells to life on a board, without reading it back. */
export class SparkWriter {
  private readonly passes: Pass[]
  private readonly heads: Texture
  private list?: Texture

  constructor(private readonly storage: BoardStorage) {
    this.passes = storage.groups.map(([, count]) =>
      storage.pass(sparksSource, { ...storeQuads(count), LIST_WIDTH }),
    )
    this.heads = storage.context.createTexture(storage.tiles.width, storage.tiles.height)
  }

  prepare(): Promise<unknown> {
    return Promise.all(this.passes.map((pass) => pass.prepare()))
  }

  /** `cells` has x and y for each. */
  write(cells: Int32Array): void {
    const { storage } = this
    const { context, tiles, columns, tileRows } = storage
    const count = Math.min(cells.length / 2, MAX_CELLS)
    const rows = Math.ceil((count + 1) / LIST_WIDTH)
    const [heads, entries] = [tiles.width * tiles.height, 4 * LIST_WIDTH * rows].map(
      (n) => new Uint32Array(n),
    )
    for (let i = 1; i <= count; i++) {
      const x = (entries[4 * i] = cells[2 * i - 2])
      const y = (entries[4 * i + 1] = cells[2 * i - 1])
      const tile = Math.floor(y / tileRows) * tiles.width + Math.floor(x / (32 * columns))
      entries[4 * i + 2] = heads[tile]
      heads[tile] = i
    }
    if (!this.list || this.list.height < rows) {
      if (this.list) context.delete(this.list)
      this.list = context.createTexture(LIST_WIDTH, rows, { layers: 1 })
    }
    context.upload(this.heads, tiles, new Uint8Array(heads.buffer))
    context.upload(this.list, { x: 0, y: 0, width: LIST_WIDTH, height: rows }, entries)
    storage.draw(this.passes, storage.back, tiles, { u_heads: this.heads, u_cells: this.list })
    storage.swap()
    if (cells.length > 2 * count) this.write(cells.subarray(2 * count))
  }

  dispose(): void {
    this.storage.context.delete(this.heads, ...(this.list ? [this.list] : []))
  }
}
