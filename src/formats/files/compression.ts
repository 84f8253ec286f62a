// zlib and gzip, by the platform's compression streams.
import { CapacityError, InputError } from '../../core/errors.ts'
import { type Bytes, concat } from './bytes.ts'
import { formatMib } from '../limits.ts'

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>

/** A browser unpacks each chunk whole, up to 1,032 times its size, before the cap can be checked. */
const INFLATE_CHUNK_BYTES = 2 ** 15

/** Compresses to zlib data, in pieces. It asks for a chunk only when it has taken in the one before. */
export function deflatePieces(chunks: Chunks): Promise<Bytes[]> {
  return pump(chunks, new CompressionStream('deflate'), () => {})
}

export async function deflate(chunks: Chunks): Promise<Bytes> {
  return concat(await deflatePieces(chunks))
}

/** `subject` names the data in errors, as in "The gzip data". */
export async function inflate(
  packed: Uint8Array,
  format: 'gzip' | 'deflate',
  maxBytes: number,
  subject: string,
): Promise<Bytes> {
  const chunks = Array.from({ length: Math.ceil(packed.length / INFLATE_CHUNK_BYTES) }, (_, i) =>
    packed.subarray(i * INFLATE_CHUNK_BYTES, (i + 1) * INFLATE_CHUNK_BYTES),
  )
  const checkSize = (bytes: number): void => {
    if (bytes > maxBytes)
      throw new CapacityError(`${subject} unpacks to more than the limit of ${formatMib(maxBytes)}.`)
  }
  try {
    return concat(await pump(chunks, new DecompressionStream(format), checkSize))
  } catch (error) {
    if (error instanceof CapacityError) throw error
    throw new InputError(`${subject} is cut short or damaged.`, { cause: error })
  }
}

async function pump(
  chunks: Chunks,
  stream: CompressionStream | DecompressionStream,
  onOutput: (totalBytes: number) => void,
): Promise<Bytes[]> {
  const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()]
  const pieces: Bytes[] = []
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) await writer.write(chunk as Bytes)
    await writer.close()
  }
  const drain = async (): Promise<void> => {
    let totalBytes = 0
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      onOutput((totalBytes += next.value.length))
      pieces.push(next.value)
    }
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
