// The commands of a LifeViewer script that change cells. Simmer follows those that add cells before the run begins.
import { byteSize, type Cells, translate } from '../../core/cells.ts'
import { overlaid } from '../../core/compare.ts'
import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { rect } from '../../core/rect.ts'
import { reflect, type Reflection } from '../../core/reshape.ts'
import { formatMib, MAX_CELL_BYTES } from '../limits.ts'
import { Script } from './script.ts'

const INTEGER = /^[+-]?\d{1,15}$/
const CELLS = /^[\d.A-Xbo-z$]+!?$/
const MAX_PASTES = 10_000

/** Each turn or flip keeps the top-left cell of the RLE where it is. */
const TRANSFORMS: Record<string, Reflection[]> = {
  IDENTITY: [],
  FLIP: ['flipX', 'flipY'],
  FLIPX: ['flipX'],
  FLIPY: ['flipY'],
  SWAPXY: ['transpose'],
  SWAPXYFLIP: ['transpose', 'flipX', 'flipY'],
  RCW: ['transpose', 'flipX'],
  RCCW: ['transpose', 'flipY'],
}
const TRANSFORM = new RegExp(`^(${Object.keys(TRANSFORMS).join('|')})$`, 'i')

export interface Scripted {
  readonly cells: Cells
  /** Without the commands that change cells, so that a saved copy does not obey them again. */
  readonly comments: readonly string[]
  /** The first command that was not followed. */
  readonly unfollowed?: string
}

export function applyScript(
  comments: readonly string[],
  cells: Cells,
  readCells?: (rle: string) => Cells,
): Scripted {
  const script = new Script(comments)
  const [named, layers] = [new Map<string, Cells>(), [cells]]
  /** The commands that make the pastes which follow them more than adding cells at the start. */
  const modifiers = new Set<string>()
  const unfollowed: string[] = []
  let bytes = 0
  const takeNumbers = (): bigint[] => script.takeAll(INTEGER).map(BigInt)
  const takeCells = (): Cells | undefined => {
    let rle = script.take(/./) ?? ''
    let found = named.get(rle)
    // Long cells go on over several words, up to the "!".
    for (let more; !found && !rle.endsWith('!') && (more = script.take(/^(?=.*[$!bo.])[\d.A-Xbo-z$]+!?$/));)
      rle += more
    found ??= CELLS.test(rle) ? readCells?.(rle) : undefined
    const [x = 0n, y = 0n] = takeNumbers()
    const reflections = TRANSFORMS[script.take(TRANSFORM)?.toUpperCase() ?? 'IDENTITY']
    if (found && ((bytes += byteSize(found)) > MAX_CELL_BYTES || layers.length > MAX_PASTES))
      throw new CapacityError(
        `The file’s script pastes more than the limit of ${formatCount(MAX_PASTES)} pieces, or ${formatMib(MAX_CELL_BYTES)} of cells.`,
      )
    return (
      found &&
      translate(
        reflections.reduce((turned, how) => reflect(turned, how, rect(0, 0, 1, 1)), found),
        x,
        y,
      )
    )
  }
  const modify = (command: string, isPlain: boolean): void =>
    void modifiers[isPlain ? 'delete' : 'add'](command)
  const commands: Record<string, (command: string) => unknown> = {
    RLE() {
      const [name = '', found] = [script.take(/./), takeCells()]
      if (found) named.set(name, found)
    },
    PASTE(command) {
      const found = takeCells()
      if (found && modifiers.size === 0) layers.push(found)
      else unfollowed.push([...modifiers][0] ?? command)
    },
    PASTET: (command) => modify(command, [script.take(/^EVERY$/i), takeNumbers()].join() === ',0'),
    PASTEMODE: (command) => modify(command, /^(OR|7|0111)$/i.test(script.take(/./) ?? '')),
    // It moves a paste only when that is repeated.
    PASTEDELTA: takeNumbers,
    RANDOMIZE: (command) => unfollowed.push(command),
    RANDCELLS: (command) => unfollowed.push(command),
    KILLGLIDERS: (command) => unfollowed.push(command),
  }
  for (let command; (command = script.nextCommand()) !== undefined;) {
    if (!Object.hasOwn(commands, command)) continue
    script.removeCommand()
    commands[command](command)
  }
  return { cells: stacked(layers), comments: script.comments, unfollowed: unfollowed[0] }
}

/** Later layers lie on top. Joining them by halves keeps the work near to their total size. */
function stacked(layers: readonly Cells[]): Cells {
  const half = layers.length >> 1
  return half === 0 ? layers[0] : overlaid(stacked(layers.slice(0, half)), stacked(layers.slice(half)))
}
