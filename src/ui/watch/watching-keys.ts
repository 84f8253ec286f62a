/** The keys that go on working in watch mode. Any other ends it, and does nothing else. */
export const WATCHING_KEYS = ['S', '+', '=', '-', '_']
