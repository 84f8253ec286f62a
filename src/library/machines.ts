// The computers in the library. Each is built when it is opened.
import type { Category } from './entry.ts'

export interface MachineEntry {
  readonly name: string
  readonly keywords: string
  readonly category: Category
  readonly about: string
  /** RLE for its thumbnail. */
  readonly emblem: string
  /** A board of metapixels is given as the RLE of the pattern that it runs. */
  readonly design:
    | { readonly kind: 'logic'; readonly formula: string }
    | { readonly kind: 'counter'; readonly bits: number }
    | { readonly kind: 'turing'; readonly table: string; readonly tape: string; readonly head: number }
    | { readonly kind: 'meta'; readonly rle: string }
}

const drawn = (...rows: string[]): string => `${rows.join('$').replaceAll('.', 'b')}!`

/** The carries are written out, since a name for one would give it a lamp. */
function adder(bits: number): string {
  const lines = ['s1 = a1 xor b1']
  let carry = 'a1 and b1'
  for (let worth = 2; worth < 2 ** bits; worth *= 2) {
    lines.push(`s${worth} = a${worth} xor b${worth} xor (${carry})`)
    carry = `a${worth} and b${worth} or (a${worth} xor b${worth}) and (${carry})`
  }
  return [...lines, `s${2 ** bits} = ${carry}`].join('\n')
}

export const MACHINES: readonly MachineEntry[] = [
  {
    name: 'Turing machine',
    keywords: 'computer busy beaver tape',
    category: 'Computing',
    about: 'The three-state busy beaver, which writes six marks and then halts.',
    emblem: drawn(
      '....ooooo....',
      '.....ooo.....',
      '......o......',
      '.',
      'ooo.ooooo.ooo',
      'o.o.ooooo.o.o',
      'ooo.ooooo.ooo',
    ),
    design: { kind: 'turing', table: '1RB1RZ_0RC1RB_1LC1LA', tape: '00000000', head: 2 },
  },
  {
    name: 'Life in Life',
    keywords: 'computer metapixel meta unit cell',
    category: 'Computing',
    about: 'A glider in which each cell is a machine, made of Life, that plays Life.',
    emblem: drawn(
      '.....o',
      '......o',
      '....ooo',
      '.',
      '.........o',
      '..........o',
      '........ooo',
      '.',
      '.o...o...o',
      '..o...o...o',
      'ooo.ooo.ooo',
    ),
    design: { kind: 'meta', rle: '#CXRLE Pos=-4,-4\nx = 3, y = 3, rule = B3/S23:P8,8\nbo$2bo$3o!' },
  },
  {
    name: 'Full adder',
    keywords: 'computer logic circuit sum',
    category: 'Computing',
    about: 'Adds three bits. Switch them on and off, and watch the streams.',
    emblem: drawn('.o.......o.', 'oo...o..oo.', '.o..ooo..o.', '.o...o...o.', 'ooo.....ooo'),
    design: { kind: 'logic', formula: 'sum = a xor b xor c\ncarry = a and b or c and (a xor b)' },
  },
  {
    name: 'Four-bit adder',
    keywords: 'computer logic circuit sum',
    category: 'Computing',
    about: 'Adds two numbers up to 15. Each switch and lamp is named for what its bit is worth.',
    emblem: drawn('ooo.....ooo', 'o.o..o....o', 'ooo.ooo..o.', '..o..o...o.', 'ooo......o.'),
    design: { kind: 'logic', formula: adder(4) },
  },
  {
    name: 'Counter',
    keywords: 'computer circuit clock register',
    category: 'Computing',
    about: 'A clock and four registers, which count to 15 and start again.',
    emblem: drawn('.o..ooo.ooo', 'oo....o...o', '.o..ooo.ooo', '.o..o.....o', 'ooo.ooo.ooo'),
    design: { kind: 'counter', bits: 4 },
  },
  {
    name: 'Binary counter',
    keywords: 'computer turing machine tape',
    category: 'Computing',
    about: 'A Turing machine that counts. The mark at the right end of its tape tells it where to turn.',
    emblem: drawn('.o..ooo..o.', 'oo..o.o.oo.', '.o..o.o..o.', '.o..o.o..o.', 'ooo.ooo.ooo'),
    design: { kind: 'turing', table: '1RB0LA_0RB1LA', tape: '0000001', head: 5 },
  },
]
