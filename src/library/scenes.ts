// Finished scenes, chosen by eye. Each is only a link, and neighbours differ, since watch mode plays them in this order.
import type { Document } from '../document/document.ts'
import { linkedDocument, readLink } from '../formats/saved/link.ts'

export interface Scene {
  readonly name: string
  readonly link: string
}

const SMALL = 'size=640x640'
const LINKS = {
  Embers: 'seed=hearth&density=0.375&generation=500',
  Fireworks: `${SMALL}&rule=2/13/21&density=0.4&patch=12&seed=bang&symmetry=mirror8&generation=260&speed=20`,
  Rain: `${SMALL}&seed=rain&density=0&sparks=2&look=exposure&palette=lagoon&generation=400`,
  'Day and night': `${SMALL}&rule=B3678/S34678&seed=tide&look=exposure&palette=paper&generation=500&speed=30`,
  Continents: 'seed=atlas&look=burn&generation=6000',
  Damask: `${SMALL}&rule=Faders&density=0.02&seed=a&symmetry=mirror4&palette=orchid&generation=300&speed=20`,
  Brainstorm: `${SMALL}&rule=/2/3&density=0.1&seed=storm&palette=lagoon&generation=400&speed=30`,
  Labyrinth: `${SMALL}&rule=B3/S12345&density=0.4&patch=16&seed=minos&symmetry=rotate4&look=age&palette=paper&generation=500&speed=30`,
  'Oil and water': `${SMALL}&rule=B4678/S35678&seed=oil&look=burn&generation=1000`,
  Plankton: `${SMALL}&rule=R5,C0,M1,S34..58,B34..45,NM&density=0.5&seed=bugs&palette=lagoon&generation=200&trail=20&speed=20`,
  'Rose window': `${SMALL}&seed=rose&density=0.375&symmetry=mirror8&look=exposure&palette=orchid&generation=420&sparks=0.5`,
  'Lava field': `${SMALL}&rule=R4,C12,S18-32,B12-20,NC&density=0.2&seed=a&generation=200&speed=15`,
  Frost: `${SMALL}&seed=compass&density=0.375&symmetry=rotate4&look=burn&palette=lagoon&generation=3000`,
  'Pond life': `${SMALL}&rule=R7,C0,M1,S65..114,B65..95,NM&density=0.5&seed=a&palette=paper&generation=200&speed=20`,
  'Coral reef': `${SMALL}&rule=B3/S45678&density=0.24&seed=reef&look=burn&palette=orchid&generation=700`,
  Meteors: `${SMALL}&rule=Bombers&density=0.2&seed=a&generation=500&speed=20`,
  Ripples: `${SMALL}&rule=Frozen%20Spirals&density=0.2&seed=a&palette=lagoon&generation=400&speed=12`,
  Inkblot: `${SMALL}&rule=B36/S23&density=0.375&seed=a&symmetry=mirror&look=exposure&palette=paper&generation=500`,
  Lichen: `${SMALL}&rule=B3/S012345678&density=0.012&seed=ivy&look=burn&palette=lagoon&generation=400&speed=30`,
  'Glow-worms': `${SMALL}&rule=B3/S2-i34q&density=0.375&seed=a&sparks=3&look=exposure&trail=80&colours=0c1206,51703a,f6ffc8,9ccc2e,1d4a2a&generation=600`,
  Rosette: `${SMALL}&rule=Coagulations&density=0.4&patch=30&symmetry=mirror8&seed=a&look=age&palette=lagoon&generation=700&speed=30`,
}

export const SCENES: readonly Scene[] = Object.entries(LINKS).map(([name, link]) => ({ name, link }))

export async function sceneDocument({ link }: Scene): Promise<Document> {
  return linkedDocument(await readLink(link))
}
