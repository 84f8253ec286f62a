// Half an hour of watch mode, simulated: how much of it has something to see.
import { DEFAULT_SOUP } from '../../src/core/settings.ts'
import { soupDocument } from '../../src/document/document.ts'
import { sceneDocument, SCENES } from '../../src/library/scenes.ts'
import { direct, liveliness } from '../support/director.ts'
import { digits, printTable } from './rig.ts'

export async function benchDirector() {
  const playlists = ['a', 'b', 'c'].map((seed) => [
    `The default soup, seeds ${seed}0, ${seed}1, …`,
    (i) => soupDocument({ ...DEFAULT_SOUP, seed: seed + i }),
  ])
  playlists.push(['The scenes', (i) => sceneDocument(SCENES[i % SCENES.length])])
  const rows = []
  for (const [name, documentAt] of playlists) {
    const total = { seconds: 0, counted: 0, desktop: 0, phone: 0 }
    let soups = 0
    while (total.seconds < 1800) {
      const doc = await documentAt(soups++)
      const result = await liveliness(doc, (await direct(doc)).shots)
      for (const key in total) total[key] += result[key]
    }
    rows.push([
      name,
      soups,
      ...[total.desktop, total.phone].map((lively) => `${digits((100 * lively) / total.counted)}%`),
    ])
  }
  printTable(['Playlist', 'Soups', 'Lively, desktop', 'Lively, phone'], rows)
}
