import { Circuit, type Wire } from './circuit.ts'

type Slide = readonly [upper: Wire, lower: Wire, by: number]

/**
 * A circuit on vectors whose words can be moved along. A gate on two wires that were moved alike is moved instead, so the
 * sums of a row are worked out once, and serve as those above and below it too.
 */
export class SlidingCircuit extends Circuit {
  private readonly slides = new Map<Wire, Slide>()
  private readonly slid = new Map<string, Wire>()

  /** `create` makes the wire for a slide. */
  constructor(private readonly create: (...slide: Slide) => Wire) {
    super()
  }

  /** Four words, from word `by` on, of the eight in two vectors. */
  slide(...slide: Slide): Wire {
    const wire = this.slid.get(slide.join()) ?? this.create(...slide)
    this.slid.set(slide.join(), wire)
    this.slides.set(wire, slide)
    return wire
  }

  override and(a: Wire, b: Wire): Wire {
    return this.beforeSliding('and', a, b) ?? super.and(a, b)
  }

  override or(a: Wire, b: Wire): Wire {
    return this.beforeSliding('or', a, b) ?? super.or(a, b)
  }

  override xor(a: Wire, b: Wire): Wire {
    return this.beforeSliding('xor', a, b) ?? super.xor(a, b)
  }

  private beforeSliding(gate: 'and' | 'or' | 'xor', a: Wire, b: Wire): Wire | undefined {
    const [first, second] = [this.slides.get(a), this.slides.get(b)]
    if (!first || first[2] !== second?.[2]) return undefined
    return this.slide(this[gate](first[0], second[0]), this[gate](first[1], second[1]), first[2])
  }
}
