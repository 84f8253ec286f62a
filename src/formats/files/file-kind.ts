// What a file is, by the signature that it starts with.
import { filetypename } from 'magic-bytes.js'

export type FileKind = 'gzip' | 'zip' | 'png' | 'image' | 'pdf' | 'archive'

/** The most of a file's start that `fileKind` looks at. */
const SIGNATURE_BYTES = 512

/** The library knows many more, some by a letter or two that a pattern's title could start with. */
const TYPE_NAMES: Record<FileKind, readonly string[]> = {
  gzip: ['gz'],
  zip: ['zip'],
  png: ['png'],
  image: ['jpg', 'gif', 'webp', 'tif', 'tiff', 'heif', 'avif'],
  pdf: ['pdf'],
  archive: ['7z', 'xz', 'bz2', 'rar', 'tar'],
}

export function fileKind(bytes: Uint8Array): FileKind | undefined {
  const found = filetypename(bytes.subarray(0, SIGNATURE_BYTES))
  const kinds = Object.keys(TYPE_NAMES) as FileKind[]
  return kinds.find((kind) => TYPE_NAMES[kind].some((name) => found.includes(name)))
}

export async function isZip(file: Blob): Promise<boolean> {
  return fileKind(new Uint8Array(await file.slice(0, SIGNATURE_BYTES).arrayBuffer())) === 'zip'
}
