// gifenc ships no types. This is the part that gif.ts uses.
declare module 'gifenc' {
  type Colours = readonly (readonly number[])[]
  export interface Encoder {
    /** `delay` is in milliseconds. A frame with no palette uses the first frame's. */
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: { palette?: Colours; delay: number; colorDepth: number },
    ): void
    finish(): void
    bytes(): Uint8Array<ArrayBuffer>
    bytesView(): Uint8Array
  }
  export function GIFEncoder(): Encoder
  export function quantize(rgba: Uint8Array, maxColours: number): [number, number, number][]
  export function applyPalette(rgba: Uint8Array, palette: Colours): Uint8Array
  const fallback: unknown
  export default fallback
}
