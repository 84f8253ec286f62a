// Every engine, what it can run, and how it is made. Adding one is a folder and an entry here.
import type { Engine, EngineKind } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import type { Edges } from '../core/grid.ts'
import type { Rule, World } from '../core/rule.ts'
import { backgroundOf, fillsSpace } from '../core/rules/background.ts'
import type { LargerRule } from '../core/rules/larger.ts'
import { DEFAULT_SOUP, parseSetting, worldOf } from '../core/settings.ts'
import { createBoardEngine } from './board/create-board-engine.ts'
import type { Threads } from './cpu/thread-pool.ts'
import { createSwitcher } from './switcher/switcher.ts'
import { SparkingEngine } from './sparking-engine.ts'

/** What only the caller can supply. */
export interface EngineHost {
  /** Makes an engine on the GPU. Without it, the CPU engine stands in. */
  gpu?(world: World): Promise<Engine>
  /** Makes one of the other engines in a worker. Without it, they run on the calling thread. */
  elsewhere?(kind: EngineKind, world: World): Promise<Engine>
  /** Threads that the CPU engine may split a large board over. */
  readonly threads?: Threads
}

interface EngineEntry {
  readonly label: string
  readonly onGpu: boolean
  /** It keeps a tree of squares and takes leaps, where the others keep a board and take every step. */
  readonly isTree: boolean
  /** Why it cannot run a world, as a message for the user, or null if it can. */
  refuses(world: World): string | null
  /** Each engine's code is loaded on demand, since a page runs most of them only in a worker. */
  create(world: World, host: EngineHost): Promise<Engine>
}

function fillsThePlane({ rule, grid }: World): string | null {
  if (grid || !fillsSpace(rule)) return null
  return `The rule ${rule.name} brings empty space to life, which fills the unbounded plane at once. It needs a finite board.`
}

export const ENGINES: Record<EngineKind, EngineEntry> = {
  gpu: {
    label: 'GPU',
    onGpu: true,
    isTree: false,
    refuses: fillsThePlane,
    create: (world, host) => host.gpu?.(world) ?? buildEngine(world, 'cpu', host),
  },
  cpu: {
    label: 'CPU',
    onGpu: false,
    isTree: false,
    refuses: fillsThePlane,
    async create(world, { threads }) {
      const { createBoard } = await import('./cpu/create-board.ts')
      return createBoardEngine('cpu', world, (rule, grid) => createBoard(rule, grid, threads))
    },
  },
  reference: {
    label: 'Reference',
    onGpu: false,
    isTree: false,
    refuses: fillsThePlane,
    async create(world) {
      const { createReferenceEngine } = await import('./reference/reference-engine.ts')
      return createReferenceEngine(world)
    },
  },
  hashlife: {
    label: 'HashLife',
    onGpu: false,
    isTree: true,
    refuses(world) {
      if (world.grid || world.strip)
        return `HashLife runs only on the unbounded plane, not on a ${world.grid ? 'finite board' : 'strip'}.`
      if (world.rule.family === 'larger')
        return `HashLife does not run Larger than Life, such as ${world.rule.name}.`
      return fillsThePlane(world)
    },
    async create({ rule }) {
      const { HashLifeEngine } = await import('./hashlife/hashlife-engine.ts')
      if (rule.family === 'life-like' && backgroundOf(rule) === 'alternating') {
        const { AlternatingEngine, withParity } = await import('./hashlife/alternating-engine.ts')
        return new AlternatingEngine(new HashLifeEngine({ rule: withParity(rule) }))
      }
      return new HashLifeEngine({ rule: rule as Exclude<Rule, LargerRule> })
    },
  },
}

/** An empty engine of the kind asked for or, with none asked for, one that picks the best for the job. */
export async function buildEngine(world: World, kind?: EngineKind, host: EngineHost = {}): Promise<Engine> {
  if (!kind) {
    return createSwitcher(
      world,
      (picked) => buildEngine(world, picked, host),
      host.gpu ? 'gpu' : 'cpu',
      !ENGINES.hashlife.refuses(world),
    )
  }
  const entry = ENGINES[kind]
  const refusal = entry.refuses(world)
  if (refusal) throw new InputError(refusal)
  return host.elsewhere && !entry.onGpu ? host.elsewhere(kind, world) : entry.create(world, host)
}

/** The same, for a run that may have a twin and sparks. */
export async function buildTwinEngine(
  world: World,
  kind?: EngineKind,
  host?: EngineHost,
): Promise<SparkingEngine> {
  const create = (): Promise<Engine> => buildEngine(world, kind, host)
  return new SparkingEngine(await create(), create, world.grid !== null)
}

/** Lends an empty engine on this thread. */
export async function withEngine<T>(world: World, work: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = await buildEngine(world)
  try {
    return await work(engine)
  } finally {
    engine.dispose()
  }
}

/** The edges that a soup gets if none are asked for: a torus, unless the chosen engine cannot run one. */
export function defaultEdges(engine: EngineKind | undefined): Edges {
  return engine && ENGINES[engine].refuses(worldOf(DEFAULT_SOUP)) ? 'unbounded' : DEFAULT_SOUP.edges
}

/** Checks the name of an engine, if there is one, for a caller that has no GPU. */
export function parseHeadlessKind(text: string | undefined): EngineKind | undefined {
  const kind = text === undefined ? undefined : parseSetting('engine', text)
  if (kind && ENGINES[kind].onGpu)
    throw new InputError(`The ${kind} engine runs only on the page. Use cpu, hashlife or reference.`)
  return kind
}
