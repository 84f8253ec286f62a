// Reads statements such as `sum = a xor b; carry = a and b`.
import { CapacityError, InputError, quote } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { Circuit, ONES, type Wire, ZERO } from '../engines/logic/circuit.ts'

const MAX = {
  characters: 4000,
  operators: 256,
  inputs: 32,
  outputs: 64,
  'characters in a name': 40,
  'levels of brackets': 64,
}
/** From the loosest to the tightest. */
const OPERATORS = ['or', 'xor', 'and'] as const
const NAME = /^[\p{L}_]/u
const SYMBOL_HINTS: Record<string, string> = { '&': 'and', '|': 'or', '^': 'xor', '!': 'not', '~': 'not' }

export interface Formula {
  readonly circuit: Circuit
  readonly inputs: ReadonlyMap<string, Wire>
  readonly outputs: ReadonlyMap<string, Wire>
}

function checkLimit(what: keyof typeof MAX, count: number): void {
  if (count > MAX[what])
    throw new CapacityError(`The formula is too large: the limit is ${formatCount(MAX[what])} ${what}.`)
}

export function parseFormula(text: string): Formula {
  checkLimit('characters', text.length)
  return new Parser(text.replace(/\r\n?/g, '\n')).parse()
}

class Parser {
  private readonly circuit = new Circuit()
  private readonly inputs = new Map<string, Wire>()
  private readonly outputs = new Map<string, Wire>()
  private readonly tokens: RegExpExecArray[]
  private at = 0
  private depth = 0

  constructor(private readonly text: string) {
    this.tokens = [...text.matchAll(/[\p{L}\p{N}_]+|\n|\S/gu)]
    checkLimit('operators', this.tokens.filter(([word]) => this.isOperator(word)).length)
  }

  parse(): Formula {
    const { circuit, inputs, outputs } = this
    while (this.word !== undefined) if (!this.take(';') && !this.take('\n')) this.statement()
    if (outputs.size === 0) throw new InputError('The formula is empty. Try: sum = a xor b; carry = a and b')
    checkLimit('inputs', inputs.size)
    checkLimit('outputs', outputs.size)
    return { circuit, inputs, outputs }
  }

  private get word(): string | undefined {
    return this.tokens.at(this.at)?.[0]
  }

  private isOperator(word: string): boolean {
    return ['not', ...OPERATORS].includes(word.toLowerCase())
  }

  private take(word: string): boolean {
    return this.word?.toLowerCase() === word && ++this.at > 0
  }

  private fail(cause: string, at = this.at): never {
    const lines = this.text.slice(0, this.tokens.at(at)?.index).split('\n')
    const line = this.text.includes('\n') ? `line ${lines.length}, ` : ''
    throw new InputError(`The formula has a fault at ${line}column ${lines.at(-1)!.length + 1}: ${cause}.`)
  }

  private expected(what: string): never {
    const { word } = this
    const found = word === undefined ? 'it ends' : word === '\n' ? 'the line ends' : `it has ${quote(word)}`
    const hint = word && Object.hasOwn(SYMBOL_HINTS, word) ? `. Write that as “${SYMBOL_HINTS[word]}”` : ''
    return this.fail(`${found} where ${what} should be${hint}`)
  }

  private name(what: string): string {
    const { word = '' } = this
    if (!NAME.test(word) || this.isOperator(word)) this.expected(what)
    checkLimit('characters in a name', word.length)
    this.at++
    return word
  }

  private statement(): void {
    const [start, name] = [this.at, this.name('the name of an output')]
    if (!this.take('=')) this.expected('“=”')
    const wire = this.expression(0)
    if (![undefined, ';', '\n'].includes(this.word)) this.expected('“and”, “xor”, “or” or “;”')
    if (this.outputs.has(name)) this.fail(`${quote(name)} already has a value`, start)
    if (this.inputs.has(name)) this.fail(`${quote(name)} is used before it has its value`, start)
    this.outputs.set(name, wire)
  }

  private expression(level: number): Wire {
    if (level === OPERATORS.length) return this.operand()
    let wire = this.expression(level + 1)
    while (this.take(OPERATORS[level]))
      wire = this.circuit[OPERATORS[level]](wire, this.expression(level + 1))
    return wire
  }

  private operand(): Wire {
    const { circuit, inputs, outputs } = this
    if (this.take('not')) return circuit.not(this.operand())
    if (this.take('0')) return ZERO
    if (this.take('1')) return ONES
    if (this.take('(')) {
      checkLimit('levels of brackets', ++this.depth)
      const wire = this.expression(0)
      this.depth--
      return this.take(')') ? wire : this.expected('“)”')
    }
    const name = this.name('a name, “not” or “(”')
    return outputs.get(name) ?? inputs.set(name, circuit.input(name)).get(name)!
  }
}
