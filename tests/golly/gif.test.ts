// GIFs, decoded by Debian's ffmpeg and ffprobe.
import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { GifWriter } from '../../src/formats/images/gif.ts'

const [WIDTH, HEIGHT] = [131, 97]
const run = (program, args, input) =>
  execFileSync(program, ['-v', 'error', '-f', 'gif', '-i', '-', ...args.split(' ')], {
    input,
    maxBuffer: 2 ** 26,
  })
const decodeRgb = (gif) => run('ffmpeg', '-fps_mode passthrough -f rawvideo -pix_fmt rgb24 -', gif)
const coloursOf = (count) => Array.from({ length: count }, (_, i) => [i, 255 - i, (i * 7) & 255])
const noise = (count, frame) =>
  Uint8Array.from({ length: WIDTH * HEIGHT }, (_, i) => (Math.imul(i * i + frame, 0x9e3779b9) >>> 12) % count)

test('every frame has exactly its pixels, as indices or as RGBA, while the colours change', () => {
  const writer = new GifWriter(WIDTH, HEIGHT, 25)
  const expected = [2, 2, 256, 5, 1, 2].flatMap((count, frame) => {
    const [pixels, colours] = [noise(count, frame), coloursOf(count)]
    const rgb = [...pixels].map((index) => colours[index])
    writer.addIndexed(pixels, colours)
    writer.addRgba(Uint8Array.from(rgb.flatMap((colour) => [...colour, 255])))
    return [...rgb.flat(), ...rgb.flat()]
  })
  expect(decodeRgb(writer.finish()).equals(Buffer.from(expected))).toBe(true)
})

test('a frame of more than 256 colours comes out close', () => {
  const rgb = Array.from({ length: WIDTH * HEIGHT }, (_, i) => [i % WIDTH, Math.floor(i / WIDTH) * 2, 90])
  const writer = new GifWriter(WIDTH, HEIGHT, 25)
  writer.addRgba(Uint8Array.from([9, ...rgb.flatMap((colour) => [...colour, 255])]).subarray(1))
  const decoded = decodeRgb(writer.finish())
  expect(rgb.flat().filter((value, i) => !(Math.abs(value - decoded[i]) <= 16))).toEqual([])
})

test.each([1, 24, 30, 50])('%i frames at that rate last one second', (rate) => {
  const writer = new GifWriter(2, 1, rate)
  for (let frame = 0; frame < rate; frame++) writer.addIndexed(Uint8Array.of(frame & 1, 1), coloursOf(2))
  const { packets } = JSON.parse(String(run('ffprobe', '-show_packets -of json', writer.finish())))
  expect(packets).toHaveLength(rate)
  expect(packets.reduce((sum, packet) => sum + Number(packet.duration_time), 0)).toBeCloseTo(1)
})

test('rates and sizes that a GIF cannot have are refused', () => {
  expect(() => new GifWriter(9, 9, 60)).toThrow(/50 frames a second/)
  expect(() => new GifWriter(70_000, 1, 10)).toThrow(/too large/)
  expect(() => new GifWriter(9, 9, 10).finish()).toThrow(/at least one frame/)
})
