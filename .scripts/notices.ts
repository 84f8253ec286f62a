// The licences of every library that a build bundles, its workers' included, in one file.
import { readFileSync } from 'node:fs'
import license from 'rollup-plugin-license'
import type { Plugin } from 'vite'

const packageFile = (path: string): string =>
  readFileSync(new URL(`../node_modules/${path}`, import.meta.url), 'utf8')

const heading = (name: string, version: string, licence: string): string =>
  `## ${name} ${version} (${licence})\n\nIts source is at https://www.npmjs.com/package/${name}/v/${version}`

/** Give `collect()` to each worker's build, and `emit` to the main one. `others` are packages that are bundled in another way. */
export function notices(fileName: string, others: string[] = []): { collect: () => Plugin; emit: Plugin[] } {
  const texts = new Map(
    others.map((name) => {
      const manifest = JSON.parse(packageFile(`${name}/package.json`))
      return [
        name,
        `${heading(name, manifest.version, manifest.license)}\n\n${packageFile(`${name}/LICENSE`)}`,
      ]
    }),
  )
  const collect = (): Plugin =>
    license({
      thirdParty(dependencies) {
        for (const { name, version, license: licence, licenseText } of dependencies)
          texts.set(name!, `${heading(name!, version!, licence!)}\n\n${licenseText ?? ''}`)
      },
    }) as Plugin
  const write: Plugin = {
    name: 'simmer:notices',
    generateBundle() {
      const sorted = [...texts.keys()].sort().map((name) => texts.get(name)!.trim())
      this.emitFile({
        type: 'asset',
        fileName,
        source: `# The libraries in Simmer\n\nNone has been changed, but for the default language of uPlot.\n\n${sorted.join('\n\n')}\n`,
      })
    },
  }
  return { collect, emit: [collect(), write].map((plugin) => ({ ...plugin, apply: 'build' })) }
}
