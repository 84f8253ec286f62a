/** A signal as others see it: only its owner emits. */
export type Listenable<T = void> = Pick<Signal<T>, 'listen'>

/** Something that happens, and those who want to hear of it. */
export class Signal<T = void> {
  private readonly listeners = new Set<(value: T) => void>()

  /** Returns a function that stops listening. */
  listen(listener: (value: T) => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  emit(value: T): void {
    for (const listener of this.listeners) listener(value)
  }
}
