// Four builds: the page (the default), and with `--mode`, the package's library, its background and its command.
import { defineConfig, type UserConfig } from 'vite'
import { inlineWorkers, threadEntries } from './.scripts/bundle-workers.ts'
import { chartLanguage } from './.scripts/chart-language.ts'
import { installable } from './.scripts/installable.ts'
import { leanShaders } from './.scripts/lean-shaders.ts'
import { notices } from './.scripts/notices.ts'
import manifest from './package.json' with { type: 'json' }

const { description } = manifest

/** Vite would make top-level constants into variables, which the engines' inner loops could not fold. */
const CONSTANTS = { topLevelVar: false }

const page = (
  { collect, emit } = notices('licenses.txt', [
    'workbox-core',
    'workbox-precaching',
    'workbox-routing',
    'workbox-strategies',
  ]),
): UserConfig => ({
  base: './',
  worker: { format: 'es', plugins: () => [collect()], rolldownOptions: { output: CONSTANTS } },
  plugins: [leanShaders(), chartLanguage(), installable(description), emit],
  // Only a worker imports it, so the dev server would find it late and reload the page.
  optimizeDeps: { entries: 'index.html', include: ['gifenc'] },
  build: {
    // The lists of what to preload would add a kilobyte to the first load.
    modulePreload: false,
    // One file for the first frame compresses better, and arrives sooner, than the dozens that it shares with later chunks.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'simmer', tags: ['$initial'] }] } } },
  },
})

/** Its libraries are bundled too, so that a plain script tag can load it. */
const library = ({ collect, emit } = notices('licenses.md')): UserConfig => ({
  plugins: [leanShaders(), chartLanguage(), inlineWorkers(), emit],
  worker: { format: 'es', plugins: () => [collect()], rolldownOptions: { output: { codeSplitting: false } } },
  build: {
    outDir: 'dist/lib',

    lib: { entry: { index: 'src/index.ts' }, formats: ['es'] },
  },
})

/** One file that works as a module and as a classic script. */
const background = (): UserConfig => ({
  build: {
    outDir: 'dist/lib',
    emptyOutDir: false,
    lib: { entry: 'src/background.ts', formats: ['iife'], name: 'simmer', fileName: () => 'background.js' },
    rolldownOptions: {
      output: { banner: '/*! Simmer, MIT. The licences of its libraries are in licenses.md. */' },
    },
  },
})

const RUN_CODE = /src[\\/](cli[\\/]run|engines[\\/]cpu[\\/]create-board)\.ts$/

/** Its libraries are bundled, since finding their files would take as long as a short run. */
const command = (): UserConfig => ({
  plugins: [threadEntries(), notices('cli-licenses.md').emit],
  ssr: { noExternal: true, resolve: { mainFields: ['module', 'main'] } },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/lib',
    emptyOutDir: false,

    rolldownOptions: {
      input: { cli: 'src/cli/main.ts' },
      preserveEntrySignatures: false,
      output: {
        chunkFileNames: 'cli-[name].js',
        minify: true,
        // Node takes over a millisecond for each file, so all that a run on a board needs is in one.
        codeSplitting: { groups: [{ name: 'run', test: RUN_CODE }] },
        ...CONSTANTS,
      },
    },
  },
})

export default defineConfig(({ mode, command: task }) => ({
  ...({ library, background, command }[mode] ?? page)(),
  // regl's checks of its arguments are a third of its size. The GPU tests and the dev server keep them.
  resolve: {
    alias: task === 'build' ? [{ find: /^regl$/, replacement: 'regl/dist/regl.min.js' }] : [],
  },
}))
