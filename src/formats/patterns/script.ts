// Scripts in a pattern's comments. LifeViewer's are the words between [[ and ]]. It reports any word that it does not know,
// so what only Simmer has goes between {{Simmer and }}.

export type Brackets = readonly [open: string, close: string]
export const VIEWER_BRACKETS: Brackets = ['[[', ']]']
export const OWN_BRACKETS: Brackets = ['{{Simmer', '}}']

/** In a string, these stand for what could end it, its script or a forum's code block, and they look much the same. */
const [PLAIN, FULL_WIDTH] = ['"\\[]{', '＂＼［］｛']

/** Some text as a string that means the same to Simmer, and does no harm in any reader. */
export function scriptString(text: string): string {
  const escaped = text
    .replace(/[＂＼［］｛"\\]|\[(?=[[/])|(?<=\[)\[|\](?=\])|(?<=\])\]|\{(?=\{Simmer)/g, (symbol) =>
      PLAIN.includes(symbol) ? FULL_WIDTH[PLAIN.indexOf(symbol)] : `\\${symbol}`,
    )
    .replaceAll('\n', String.raw`\n`)
  return `"${escaped}"`
}

function unescaped(written: string): string {
  return written
    .replaceAll('\n', ' ')
    .replace(/\\[n"\\＂＼［］｛]|[＂＼［］｛]/g, (found) =>
      found === String.raw`\n` ? '\n' : (found[1] ?? PLAIN[FULL_WIDTH.indexOf(found)]),
    )
}

interface Word {
  /** Without its quotation marks, if it `isString`. */
  readonly text: string
  readonly isString: boolean
  /** Where it lies in the comments, once they are joined by line breaks. */
  readonly start: number
  readonly end: number
}

/** The words of all the scripts in some comments, read one after another. */
export class Script {
  /** The last script has no closing bracket, and so would take in whatever came after the comments. */
  readonly isUnclosed: boolean = false
  private readonly text: string
  private readonly words: Word[] = []
  private readonly removed: Word[] = []
  private readonly emptyScript: RegExp
  private at = 0

  constructor(comments: readonly string[], brackets = VIEWER_BRACKETS) {
    this.text = comments.join('\n')
    const [open, close] = brackets.map((bracket) => bracket.replace(/\W/g, String.raw`\$&`))
    this.emptyScript = new RegExp(String.raw`${open}\s+${close}`, 'g')
    const opening = new RegExp(String.raw`(?<!\S)${open}(?!\S)`, 'g')
    const word = /"((?:[^"\\]|\\.){0,4000})"|\S+/gs
    while (opening.test(this.text)) {
      word.lastIndex = opening.lastIndex
      let found
      while ((found = word.exec(this.text)) && found[0] !== brackets[1]) {
        this.words.push({
          text: found[1] ?? found[0],
          isString: found[1] !== undefined,
          start: found.index,
          end: word.lastIndex,
        })
        this.isUnclosed ||= found[1] === undefined && found[0].startsWith('"')
      }
      this.isUnclosed ||= !found
      opening.lastIndex = found ? word.lastIndex : this.text.length
    }
  }

  get isFinished(): boolean {
    return this.at >= this.words.length
  }

  /** The next word that could be a command, in capitals. */
  nextCommand(): string | undefined {
    while (this.words.at(this.at)?.isString) this.at++
    return this.words.at(this.at++)?.text.toUpperCase()
  }

  /** Takes the last command out of the comments. Each argument that is `take`n goes too. */
  removeCommand(): void {
    this.removed.push(this.words[this.at - 1])
  }

  /** Reads the last command's arguments, and removes it with them. If that gives undefined, all of it is left as it was. */
  consume<T>(read: () => T | undefined): T | undefined {
    const [{ at }, { length }] = [this, this.removed]
    this.removeCommand()
    const value = read()
    if (value === undefined) [this.at, this.removed.length] = [at, length]
    return value
  }

  /** The next word, if it has this form. */
  take(form: RegExp): string | undefined {
    if (!this.isNext(form)) return undefined
    this.removed.push(this.words[this.at])
    return this.words[this.at++].text
  }

  isNext(form: RegExp): boolean {
    const word = this.words.at(this.at)
    return word !== undefined && !word.isString && form.test(word.text)
  }

  /** The next words, for as long as they have this form. */
  takeAll(form: RegExp): string[] {
    const words: string[] = []
    for (let word; (word = this.take(form));) words.push(word)
    return words
  }

  /** The next word, if it is a string. */
  takeString(): string | undefined {
    const word = this.words.at(this.at)
    if (!word?.isString) return undefined
    this.removed.push(this.words[this.at++])
    return unescaped(word.text)
  }

  /** Leaves the next word in the comments, if it is a string. */
  skipString(): void {
    if (this.words.at(this.at)?.isString) this.at++
  }

  /** The comments without what was removed. */
  get comments(): string[] {
    const kept = this.removed.map(({ start }, i) => this.text.slice(this.removed[i - 1]?.end ?? 0, start))
    const text = kept.join('') + this.text.slice(this.removed.at(-1)?.end ?? 0)
    return (this.removed.length > 0 ? text.replace(this.emptyScript, '') : text).split('\n')
  }
}
