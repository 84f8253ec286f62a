// Compresses with the platform's streams, which are the quickest. pako unpacks, because browsers stop at the end of
// a gzip file's first member.
import { Inflate } from 'pako'
import { CapacityError, InputError } from '../../core/errors.ts'
import { formatMib } from '../limits.ts'
import { type Bytes, concat } from './bytes.ts'
import { fileKind } from './file-kind.ts'

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>

/** Compresses to zlib data, in pieces. It asks for a chunk only when it has taken in the one before. */
export async function deflatePieces(chunks: Chunks): Promise<Bytes[]> {
  const stream = new CompressionStream('deflate')
  const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()]
  const pieces: Bytes[] = []
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) await writer.write(chunk as Bytes)
    await writer.close()
  }
  const drain = async (): Promise<void> => {
    for (let next = await reader.read(); !next.done; next = await reader.read()) pieces.push(next.value)
  }
  try {
    await Promise.all([feed(), drain()])
    return pieces
  } catch (error) {
    // The stream may have failed already, and the first error is the one to report.
    reader.cancel().catch(() => {})
    throw error
  }
}

export async function deflate(chunks: Chunks): Promise<Bytes> {
  return concat(await deflatePieces(chunks))
}

/** Unpacks gzip or zlib data. `subject` names it in errors, as in "The gzip data". */
export function inflate(packed: Uint8Array, maxBytes: number, subject: string): Bytes {
  const stream = new Inflate()
  const pieces: Uint8Array[] = []
  let length = 0
  stream.onData = (piece) => {
    if ((length += piece.length) > maxBytes)
      throw new CapacityError(`${subject} unpacks to more than the limit of ${formatMib(maxBytes)}.`)
    pieces.push(piece)
  }
  if (!stream.push(packed, true)) throw new InputError(`${subject} is cut short or damaged.`)
  return concat(pieces)
}

/** A file without its gzip layers. A server may gzip one that was gzipped already. */
export function unpacked(file: Uint8Array, maxBytes: number): Uint8Array {
  let bytes = file
  for (let layer = 0; layer < 2 && fileKind(bytes) === 'gzip'; layer++)
    bytes = inflate(bytes, maxBytes, 'The gzip data')
  return bytes
}
