// Golly as an oracle: its `bgolly` command and its pattern collection, used where they are installed.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const INSTALL = 'Install Golly, for example with `apt-get install golly`.'

/** The folder that holds Golly's Patterns and Rules. Set GOLLY_DIR if it is somewhere unusual. */
function gollyFolder() {
  const places = process.env.GOLLY_DIR
    ? [process.env.GOLLY_DIR]
    : ['/usr/share/golly', '/usr/local/share/golly']
  const folder = places.find((place) => existsSync(join(place, 'Patterns')))
  if (!folder)
    throw new Error(`Golly's Patterns folder is not in ${places.join(' or ')}. ${INSTALL} Or set GOLLY_DIR.`)
  return folder
}

/** The path of a file in the collection, such as `Life/Breeders/breeder.lif`. */
export function gollyPath(name) {
  return join(gollyFolder(), 'Patterns', name)
}

export function gollyFile(name) {
  return readFileSync(gollyPath(name))
}

/** Runs bgolly and returns what it printed. */
export function bgolly(args) {
  try {
    return execFileSync('bgolly', args.map(String), { encoding: 'utf8', stdio: 'pipe' })
  } catch (error) {
    if (error.code === 'ENOENT') throw new Error(`The command bgolly is not on the PATH. ${INSTALL}`)
    throw new Error(`bgolly ${args.join(' ')} failed: ${error.stderr}`)
  }
}

/**
 * Runs a pattern file's contents up to the absolute `generation`, and returns the text that bgolly saves.
 * Its RLE has no position; its macrocell has, but QuickLife cannot write one. A bounded grid needs a `stride` of 1.
 */
export function runGolly(
  data,
  {
    generation = 0,
    algorithm = 'QuickLife',
    stride = 1,
    format = 'rle',
    rules = join(gollyFolder(), 'Rules'),
  } = {},
) {
  const folder = mkdtempSync(join(tmpdir(), 'simmer-golly-'))
  try {
    const [input, output] = [join(folder, 'in'), join(folder, `out.${format}`)]
    writeFileSync(input, data)
    bgolly([
      '-q',
      '-q',
      '-a',
      algorithm,
      '-s',
      `${rules}/`,
      '-m',
      generation,
      '-i',
      stride,
      '-o',
      output,
      input,
    ])
    return readFileSync(output, 'utf8')
  } finally {
    rmSync(folder, { recursive: true })
  }
}
