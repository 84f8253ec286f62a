// What the interface may know of a player.
import { ENGINE_KINDS, type EngineKind, type Stats } from '../core/engine.ts'
import type { Edges } from '../core/grid.ts'
import type { Style } from '../core/style.ts'
import { maxBig, type Rect } from '../core/rect.ts'
import type { World } from '../core/rule.ts'
import { DEFAULT_SOUP, type Following, type SoupSettings, worldOf } from '../core/settings.ts'
import { type Moment, soupTimeline, type Timeline } from '../core/timeline.ts'
import { ENGINES } from '../engines/catalogue.ts'
import type { Camera } from '../view/camera.ts'
import type { Boards } from './boards.ts'
import type { Job } from './jobs.ts'
import type { Parts } from './parts.ts'
import type { Quantity, Settling } from './watch/log.ts'

export type { Job, Quantity, Settling }

export type EngineChoice = EngineKind | 'auto'

/** The engines that the user can choose, by label. */
export const ENGINE_CHOICES: Record<string, EngineChoice> = {
  Automatic: 'auto',
  ...Object.fromEntries(ENGINE_KINDS.map((kind) => [ENGINES[kind].label, kind])),
}

/** A player at one instant. It never changes: ask the player again. As a `Moment`, it is the board on screen. */
export interface PlayerState extends Moment {
  /** false until the first board is in place. */
  readonly hasBoard: boolean
  /** Where the commands given so far will leave the run, as far as can be told. */
  readonly destination: Moment
  readonly world: World
  /** The latest count, which while the run moves is of a little earlier. */
  readonly counted: Stats
  /** The bits that reading the board would visit. */
  readonly boardCells: number
  /** The furthest generation that this timeline has been run to. */
  readonly furthest: bigint
  /** How the board has settled, if it is known to have by now. */
  readonly settling: Settling | null
  /** What the panel shows, and what the next soup is made from. */
  readonly settings: SoupSettings
  /** The settings of the last soup, which a pattern's own rule and grid leave alone. */
  readonly lastSoup: SoupSettings
  /** The last few soups that were run, newest first. */
  readonly earlierSoups: readonly Timeline[]
  /** The timeline that undo would go back to. Just after a new board, it is the one that was replaced. */
  readonly undoesTo: Timeline | null
  readonly canRedo: boolean

  readonly running: boolean
  /** Generations a second, as asked for and, once known, as achieved. Infinity is "max". */
  readonly speed: number
  readonly rate: number | null
  /** A command is still being carried out. */
  readonly isBusy: boolean
  readonly jobs: readonly Job[]
  readonly engine: {
    readonly choice: EngineChoice
    /** The one that is running, as the API and as the panel spell it. */
    readonly name: string
    readonly label: string
    /** The board is kept as a tree, which suits a macrocell file. */
    readonly isTree: boolean
    /** Some engine can leap through this world, far faster than one generation at a time. */
    readonly canLeap: boolean
    /** Why the GPU is not in use, for the user. */
    readonly notice: string | null
  }

  readonly camera: Camera
  /** Where a finite board lies. */
  readonly board: Rect | null
  readonly following: Following
  readonly style: Style
  /** The glow in force, which by default depends on the device. */
  readonly glow: number
  /** About how long drawing a frame takes. */
  readonly drawMs: number
}

export function stateOf(parts: Parts, boards: Boards): PlayerState {
  const { foreground, changes, runs, playback, stage, jobs, graphics, follower } = parts
  const { run } = foreground as Partial<typeof foreground>
  const moment = run?.moment ?? { timeline: soupTimeline(boards.settings), generation: 0n }
  const { world } = moment.timeline.origin
  const settling = runs.log.settlingOf(moment.timeline)
  const engine = run && ENGINES[run.engine.kind]
  return {
    ...moment,
    hasBoard: run !== undefined,
    destination: changes.destinationFrom(moment),
    world,
    counted: run?.latest ?? { generation: 0n, population: 0n, bounds: null },
    boardCells: run?.boardCells ?? 0,
    furthest: maxBig(moment.generation, runs.log.furthestOn(moment.timeline)),
    settling: settling && settling.generation <= moment.generation ? settling : null,
    settings: boards.settings,
    lastSoup: boards.lastSoup,
    earlierSoups: boards.earlierSoups.filter(({ origin }) => origin !== moment.timeline.origin),
    undoesTo: boards.history.next('undo')?.timeline ?? null,
    canRedo: boards.history.next('redo') !== undefined,
    running: playback.running,
    speed: playback.speeds.current,
    rate: playback.rate,
    isBusy: changes.arePending,
    jobs: [...jobs.active],
    engine: {
      choice: runs.choice ?? 'auto',
      name: run?.engine.kind ?? '',
      label: engine?.label ?? '',
      isTree: engine?.isTree ?? false,
      canLeap: Object.values(ENGINES).some((entry) => entry.isTree && !entry.refuses(world)),
      notice: graphics.notice,
    },
    camera: stage.camera,
    board: stage.board,
    following: follower.following,
    style: stage.style,
    glow: stage.paint.glow,
    drawMs: stage.drawMs,
  }
}

/** The edges that a soup gets if none are asked for: a torus, unless the chosen engine cannot run one. */
export function defaultEdges(engine: EngineKind | undefined): Edges {
  return engine && ENGINES[engine].refuses(worldOf(DEFAULT_SOUP)) ? 'unbounded' : DEFAULT_SOUP.edges
}
