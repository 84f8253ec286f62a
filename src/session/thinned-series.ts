const MAX_POINTS = 1500

/** Population against generation, thinned so that a run of any length takes the same memory. */
export class ThinnedSeries {
  generations: number[] = []
  populations: number[] = []

  add(generation: number, population: number): void {
    const { generations, populations } = this
    const at = generations.findLastIndex((known) => known < generation) + 1
    const replaced = generations[at] === generation ? 1 : 0
    generations.splice(at, replaced, generation)
    populations.splice(at, replaced, population)
    if (generations.length > MAX_POINTS) this.thin()
  }

  /** Keeps points that are apart on either a linear or a logarithmic axis. */
  private thin(): void {
    const { generations } = this
    const [first, last] = [generations[0], generations[generations.length - 1]]
    const [linearGap, ratio] = [(3 * (last - first)) / MAX_POINTS, (last - first + 1) ** (3 / MAX_POINTS)]
    let kept = -Infinity
    const keeps = generations.map((generation) => {
      const apart = generation - kept >= Math.min(linearGap, (kept - first + 1) * (ratio - 1))
      if (apart) kept = generation
      return apart || generation === last
    })
    this.generations = generations.filter((_, i) => keeps[i])
    this.populations = this.populations.filter((_, i) => keeps[i])
  }
}
