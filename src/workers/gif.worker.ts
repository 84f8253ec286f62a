// Compresses one GIF, off the page's thread.
import { expose } from 'comlink'
import { GifWriter } from '../formats/images/gif.ts'

let writer: GifWriter

const api = {
  start: (width: number, height: number, framesPerSecond: number) =>
    void (writer = new GifWriter(width, height, framesPerSecond)),
  add: (pixels: Uint8Array) => writer.addRgba(pixels),
  finish: () => writer.finish(),
}

export type GifApi = typeof api

expose(api)
