// Runs the placements of a part, and remembers the board between them.
import { expose } from 'comlink'
import { type Advice, type AdviceRequest, advise } from '../analysis/aim/advice.ts'
import { Aimer } from '../analysis/aim/aim.ts'

const aimer = new Aimer()

const api = {
  advise: (request: AdviceRequest, budgetMs: number): Advice | null => advise(aimer, request, budgetMs),
}

export type AimApi = typeof api

expose(api)
