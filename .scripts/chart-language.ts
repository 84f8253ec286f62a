import type { Plugin } from 'vite'

/**
 * uPlot makes a number format from `navigator.language` as it loads, and so fails to load where that is not a valid
 * tag, such as Linux's "en-US@posix". Our charts format their own numbers, so it is given English.
 */
export function chartLanguage(): Plugin {
  return {
    name: 'simmer:chart-language',
    config: () => ({ optimizeDeps: { exclude: ['uplot'] } }),
    transform: (source, id) =>
      /uplot\/dist\/.*\.js/.test(id) ? source.replace('nav.language', "'en-US'") : null,
  }
}
