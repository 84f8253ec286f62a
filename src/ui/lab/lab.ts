import { addStyles, el } from '../kit/dom.ts'
import type { App } from '../app/app.ts'
import type { Feature, LabFeature } from '../app/features.ts'
import css from '../styles/lab.css?inline'
import { CensusSection } from './census-section.ts'
import { IdentitySection } from './identity-section.ts'
import { createLifeSection } from './life-section.ts'
import { SearchSection } from './search-section.ts'
import { createSparksNote } from './sparks-note.ts'
import { createSweepSection } from './sweep-section.ts'
import { createTwinSection } from './twin-section.ts'

/** A few questions, of which one is open at a time. */
export function create(app: App): LabFeature {
  addStyles(app.root, 'lab', css)
  const census = new CensusSection(app)
  const identity = new IdentitySection(app, census)
  const questions: [question: string, hint: string, answer: Feature][] = [
    ['How long does it live?', 'Population, lifespan and peak', createLifeSection(app)],
    ['What is this?', 'Name, period and speed', identity],
    ['What is left?', 'A census of the objects on the board', census],
    ['What does one cell change?', 'A twin with one cell flipped', createTwinSection(app)],
    ['What is rare?', 'Search thousands of soups a second', new SearchSection(app)],
    ['Which density leaves most?', 'Sweep from thin soups to dense', createSweepSection(app)],
  ]
  let isShown = false
  const tell = (): void => questions.forEach(([, , answer], i) => answer.setShown?.(isShown && folds[i].open))
  const name = `simmer-lab-${crypto.getRandomValues(new Uint32Array(1))[0]}`
  const folds = questions.map(([question, hint, answer]) => {
    const summary = el('summary', {}, el('h3', {}, question), el('small', {}, hint))
    const fold = el('details', { name }, summary, answer.element)
    fold.ontoggle = () => {
      tell()
      if (fold.open) fold.scrollIntoView({ block: 'nearest' })
    }
    return fold
  })
  // On a phone, an open answer would push the other questions out of sight.
  folds[0].open = !app.isCompact
  return {
    element: el('div', { className: 'lab' }, createSparksNote(app), ...folds),
    setShown(shown) {
      isShown = shown
      if (!shown) census.choose(null)
      tell()
    },
    takeCensus() {
      folds[2].open = true
      return census.take()
    },
    async identify(point) {
      if (await identity.identifyAt(point)) folds[1].open = true
    },
  }
}
