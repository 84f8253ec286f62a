import { readFile } from 'node:fs/promises'
import type { Plugin } from 'vite'

/** Shaders are shipped as text, so a build takes their comments and most of their spaces out. */
export const leanShaders = (): Plugin => ({
  name: 'simmer:lean-shaders',
  apply: 'build',
  enforce: 'pre',
  load: {
    filter: { id: /\.glsl\?raw$/ },
    async handler(id) {
      const source = await readFile(id.replace(/\?raw$/, ''), 'utf8')
      const lean = source
        .replace(/ *\/\/.*/g, '')
        .replace(/\n\s+/g, '\n')
        .replace(/^[^#].*/gm, (line) => line.replace(/ ?([,=*/<>?:{]) ?/g, '$1'))
      return `export default ${JSON.stringify(lean)}`
    },
  },
})
