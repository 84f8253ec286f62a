/**
 * uPlot makes a number format from `navigator.language` as it loads, and so fails to load where that is not a valid
 * tag, such as Linux's "en-US@posix". Our charts format their own numbers, so it is shown English meanwhile.
 */
export async function withValidLanguage<T>(load: () => Promise<T>): Promise<T> {
  try {
    Intl.getCanonicalLocales(navigator.language)
  } catch {
    Object.defineProperty(navigator, 'language', { value: 'en-US', configurable: true })
    return load().finally(() => Reflect.deleteProperty(navigator, 'language'))
  }
  return load()
}
