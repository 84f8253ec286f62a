import { cssColour, stateColours } from '../../core/palettes.ts'
import { keyOf } from '../../core/rule.ts'
import { paletteOf } from '../../core/style.ts'
import { el } from '../kit/dom.ts'
import type { App } from '../app/app.ts'

/** The state that the pencil paints, with a swatch for each. It shows only under a rule that has a choice. */
export class StatePicker {
  readonly element = el('div', { className: 'states', role: 'group', ariaLabel: 'State to draw' })
  state = 1
  private shown = { rule: '', style: {} }

  constructor(
    private readonly app: App,
    private readonly onPick: () => void,
  ) {}

  update(): void {
    const { world, style } = this.app.session
    const rule = keyOf(world.rule)
    if (rule === this.shown.rule && style === this.shown.style) return
    if (rule !== this.shown.rule) this.state = 1
    this.shown = { rule, style }
    const colours = stateColours(paletteOf(style, world.rule), world.rule.states).slice(1)
    this.element.hidden = colours.length < 2
    this.element.replaceChildren(
      ...colours.map((colour, i) => {
        const swatch = el('i')
        swatch.style.background = cssColour(colour)
        return el(
          'button',
          { ariaLabel: `State ${i + 1}`, onclick: () => this.pick(i + 1) },
          swatch,
          String(i + 1),
        )
      }),
    )
    this.mark()
  }

  private pick(state: number): void {
    this.state = state
    this.mark()
    this.onPick()
  }

  private mark(): void {
    for (const [i, button] of [...this.element.children].entries())
      button.ariaPressed = String(i + 1 === this.state)
  }
}
