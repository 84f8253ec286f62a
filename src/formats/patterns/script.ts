// LifeViewer's scripts: the words between [[ and ]] in a pattern's comments.

export interface Word {
  /** Without its quotation marks, if it `isString`. */
  readonly text: string
  readonly isString: boolean
  /** Where it lies in the comments, once they are joined by line breaks. */
  readonly start: number
  readonly end: number
}

/** The words of all the scripts in some comments, read one after another. */
export class Script {
  private readonly text: string
  private readonly words: Word[] = []
  private readonly removed: Word[] = []
  private at = 0

  constructor(comments: readonly string[]) {
    this.text = comments.join('\n')
    const [opening, word] = [/(?<!\S)\[\[(?!\S)/g, /"((?:[^"\\]|\\.){0,4000})"|\S+/gs]
    while (opening.test(this.text)) {
      word.lastIndex = opening.lastIndex
      let found
      while ((found = word.exec(this.text)) && found[0] !== ']]')
        this.words.push({
          text: found[1] ?? found[0],
          isString: found[1] !== undefined,
          start: found.index,
          end: word.lastIndex,
        })
      opening.lastIndex = found ? word.lastIndex : this.text.length
    }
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

  /** The next word, if it has this form. */
  take(form: RegExp): string | undefined {
    const word = this.words.at(this.at)
    if (!word || word.isString || !form.test(word.text)) return undefined
    this.removed.push(this.words[this.at++])
    return word.text
  }

  /** The comments without what was removed. */
  get comments(): string[] {
    const kept = this.removed.map(({ start }, i) => this.text.slice(this.removed[i - 1]?.end ?? 0, start))
    const text = kept.join('') + this.text.slice(this.removed.at(-1)?.end ?? 0)
    return (this.removed.length > 0 ? text.replace(/\[\[\s+\]\]/g, '') : text).split('\n')
  }
}
