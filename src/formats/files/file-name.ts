import type { Document } from '../../document/document.ts'

/** File systems allow 255 bytes, and browsers add " (2)" and the like. */
const MAX_PART_BYTES = 60
const MAX_STEM_BYTES = 200
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])$/i

/** Joins parts, which may be users' text, into a name that is safe on Windows, macOS, Linux and in a shell. */
export function fileName(parts: readonly (string | bigint)[], extension: string): string {
  const words = parts.map((part) => shorten(tidy(String(part)), MAX_PART_BYTES)).filter(Boolean)
  const stem = shorten(words.join('-'), MAX_STEM_BYTES) || 'simmer'
  return `${WINDOWS_DEVICE.test(stem) ? `simmer-${stem}` : stem}.${extension.replace(/^\./, '')}`
}

function tidy(text: string): string {
  return text
    .normalize('NFC')
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^-/, '')
}

function shorten(text: string, maxBytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes))
  return text.slice(0, read).replace(/-$/, '')
}

/** A file name from a run's rule, its seed or pattern's name, and the generation. */
export function runFileName(
  { origin: { world, soup }, name, generation }: Document,
  extension: string,
): string {
  const rule = world.rule.name.replace('/S', 'S')
  return fileName(['simmer', rule, name ?? soup?.seed ?? 'drawing', `gen${generation}`], extension)
}

/** Whether a file in an archive or folder is named like a pattern, a rule table or a zip, and is not hidden. */
export function isPatternPath(path: string): boolean {
  const isKnown = /\.((rle|cells|lif|life|mc|mcl)(\.gz)?|zip)$/i.test(path) || ruleNameIn(path) !== undefined
  return isKnown && !/(^|\/)(\.[^./]|__MACOSX\/)/.test(path)
}

/** The rule that a file is named after, if it is a rule table. Browsers number a second download, and may add `.txt`. */
export function ruleNameIn(path: string): string | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1)
  return /^(.+?)(?: ?\(\d+\)| (?:- )?copy(?: \d+)?)?\.rule(?:\.txt|\.gz)?$/i.exec(name)?.[1]
}
