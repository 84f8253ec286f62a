/** Paces an element's animation, which sleeps while the element is scrolled away, hidden or in a hidden tab. */
export class OnScreen {
  isOnScreen = true
  private sleepers: (() => void)[] = []

  constructor(element: Element, lifetime: AbortSignal) {
    const observer = new IntersectionObserver((entries) => {
      this.isOnScreen = entries.at(-1)!.isIntersecting
      if (this.isOnScreen) for (const wake of this.sleepers.splice(0)) wake()
    })
    observer.observe(element)
    lifetime.addEventListener('abort', () => observer.disconnect())
  }

  /** Resolves to the time of the next refresh that may show the element. */
  async nextFrame(): Promise<number> {
    if (!this.isOnScreen) await new Promise<void>((resolve) => this.sleepers.push(resolve))
    return new Promise(requestAnimationFrame)
  }
}
