// What makes the built page work offline and be installable: a service worker, a manifest and icons.
import type { Plugin, PluginOption } from 'vite'
import { VitePWA } from 'vite-plugin-pwa'
import { CellsBuilder } from '../src/core/cells-builder.ts'
import { PALETTES } from '../src/core/palettes.ts'
import { rect } from '../src/core/rect.ts'
import { cellsPng } from '../src/formats/images/picture.ts'

const ICON_SIDES = [192, 512]
const iconFile = (side: number): string => `icon-${side}.png`
const BACKGROUND = `#${Buffer.from(PALETTES.ember.background).toString('hex')}`

/** A glider on a grid of 64 units, inside the central circle that launchers never crop. */
function gliderIcon(side: number): Promise<Uint8Array> {
  const [margin, pitch, cell] = [15, 12, 10]
  const builder = new CellsBuilder()
  for (const [x, y] of [
    [1, 0],
    [2, 1],
    [0, 2],
    [1, 2],
    [2, 2],
  ]) {
    for (let row = 0; row < cell; row++) builder.add(margin + x * pitch, margin + y * pitch + row, cell)
  }
  return cellsPng(builder.finish(), rect(0, 0, 64, 64), {
    states: 2,
    palette: PALETTES.ember,
    pixelsPerCell: side / 64,
  })
}

function icons(): Plugin {
  return {
    name: 'simmer:icons',
    apply: 'build',
    transformIndexHtml: () => [
      { tag: 'link', attrs: { rel: 'apple-touch-icon', href: iconFile(ICON_SIDES[0]) }, injectTo: 'head' },
    ],
    async generateBundle() {
      for (const side of ICON_SIDES) {
        this.emitFile({ type: 'asset', fileName: iconFile(side), source: await gliderIcon(side) })
      }
    },
  }
}

export function installable(description: string): PluginOption {
  const pwa = VitePWA({
    // The page registers it, unless it is embedded.
    injectRegister: false,
    manifest: {
      name: 'Simmer',
      short_name: 'Simmer',
      description,
      background_color: BACKGROUND,
      theme_color: BACKGROUND,
      icons: ICON_SIDES.flatMap((side) =>
        ['any', 'maskable'].map((purpose) => ({
          src: iconFile(side),
          sizes: `${side}x${side}`,
          type: 'image/png',
          purpose,
        })),
      ),
    },
    workbox: {
      // The package's own build shares dist/, and is no part of the page.
      globPatterns: ['*.{html,js,png,txt}', 'assets/**'],
      // The first visit is served from the cache as soon as that is full, so its lazy chunks load offline too.
      // A later version waits until every tab has closed, as an open tab may yet ask for the old chunks.
      clientsClaim: true,
      skipWaiting: false,
      // There is one page. Other addresses below it belong to the host, and a query string changes nothing.
      navigateFallback: null,
      ignoreURLParametersMatching: [/.*/],
    },
  })
  return [icons(), pwa]
}
