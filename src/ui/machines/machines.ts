import type { Feature } from '../app/features.ts'
import { el } from '../kit/dom.ts'

export function create(): Feature {
  return { element: el('div') }
}
