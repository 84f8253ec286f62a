// A library entry as a moving thumbnail, which starts again before it has left its frame or died down.
import { measure } from '../core/cells.ts'
import { advanceTo, type Engine } from '../core/engine.ts'
import { type Palette, withStates } from '../core/palettes.ts'
import type { Pattern } from '../core/pattern.ts'
import { type Rect, rect } from '../core/rect.ts'
import { coloursOf } from '../core/rule.ts'
import { buildEngine } from '../engines/catalogue.ts'
import { Embers } from '../formats/images/embers.ts'
import type { Claim } from '../library/entry.ts'

const [GENERATIONS, FADE] = [600, 24]
/** The least height of the frame for what grows, and for anything. In cells. */
const [GROWING_HEIGHT, MIN_HEIGHT] = [56, 12]

export class PatternFilm {
  private generation = GENERATIONS
  private embers!: Embers

  static async start(pattern: Pattern, claim?: Claim): Promise<PatternFilm> {
    return new PatternFilm(await buildEngine(pattern, 'cpu'), pattern, claim)
  }

  private constructor(
    private readonly engine: Engine,
    private readonly pattern: Pattern,
    private readonly claim?: Claim,
  ) {}

  /** Something with no claim stands still. */
  async next(palette: Palette): Promise<{ pixels: Uint8Array; width: number; height: number }> {
    const { engine, pattern, claim } = this
    if (this.generation >= GENERATIONS) {
      await engine.load(pattern)
      this.generation = 0
      this.embers = new Embers(this.frame(), FADE)
      this.embers.add(await engine.sample(this.frame(), 0))
    }
    // Larger things take longer to do anything.
    for (let left = claim ? Math.ceil(this.embers.height / 30) : 0; left > 0; left--) {
      await advanceTo(engine, BigInt(this.generation), BigInt(++this.generation))
      this.embers = this.embers.reframed(this.frame())
      this.embers.add(await engine.sample(this.frame(), 0))
    }
    const { width, height } = this.embers
    return { pixels: this.embers.pixels(withStates(palette, coloursOf(pattern.rule))), width, height }
  }

  /** Three cells wide for each two tall. It keeps up with whatever travels. */
  private frame(): Rect {
    const { claim, pattern, generation } = this
    const { x, y, width, height } = measure(pattern.cells).bounds!
    const least = !claim || claim.kind === 'repeats' || claim.kind === 'eater' ? MIN_HEIGHT : GROWING_HEIGHT
    const unit = Math.ceil(Math.max(least, Number(height) + 6, (Number(width) + 6) / 1.5) / 2)
    const [dx, dy] = claim && 'dx' in claim ? [claim.dx / claim.period, claim.dy / claim.period] : [0, 0]
    // What a puffer leaves is behind it.
    const lag = claim?.kind === 'puffer' ? 0.6 * unit : 0
    const corner = (middle: bigint, speed: number, half: number): bigint =>
      middle + BigInt(Math.round(speed * generation - Math.sign(speed) * lag - half))
    return rect(corner(x + width / 2n, dx, 1.5 * unit), corner(y + height / 2n, dy, unit), 3 * unit, 2 * unit)
  }
}
