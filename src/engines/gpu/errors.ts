/** The GPU was reset, or the browser took the context away. Everything on it is gone. */
export class ContextLostError extends Error {
  override name = 'ContextLostError'

  constructor() {
    super('The graphics context was lost.')
  }
}

/** A pass that the engine cannot do without gave wrong results on this driver, or would not compile. */
export class DriverFaultError extends Error {
  override name = 'DriverFaultError'

  /** `job` completes "failed a test of": "counting cells", say. */
  constructor(job: string, options?: ErrorOptions) {
    super(`The graphics driver failed a test of ${job}.`, options)
  }
}
