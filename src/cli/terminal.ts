// Everything the command prints passes through here: results to stdout, everything else to stderr.
import { fstatSync, writeFileSync } from 'node:fs'

/** Drops what a terminal would obey or what would reorder its text. Line breaks stay. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|\p{Cf}/gu, ' ')
}

/** Prints a result, with a closing line break. */
export function print(text: string): void {
  writeOut(`${printable(text)}\n`)
}

/** Node's own stream for a file takes a short write, as on a full disk, for a whole one. */
export function writeOut(text: string): void {
  const { stdout } = process
  if (!fstatSync(stdout.fd).isFile()) return void stdout.write(text)
  try {
    writeFileSync(stdout.fd, text)
  } catch (error) {
    stdout.emit('error', error)
  }
}

/** Prints an error or a warning. */
export function complain(text: string): void {
  process.stderr.write(`simmer: ${printable(text)}\n`)
}

/** JSON on one line, with each bigint as a number with all its digits. */
export function toJson(value: unknown): string {
  if (typeof value === 'bigint') return String(value)
  if (Array.isArray(value)) return `[${value.map(toJson).join(',')}]`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null)
  const members = Object.entries(value).filter(([, member]) => member !== undefined)
  return `{${members.map(([key, member]) => `${toJson(key)}:${toJson(member)}`).join(',')}}`
}

/** Thrown by a command that Ctrl+C has stopped, once it has printed what it has. */
export class Interrupted extends Error {}
