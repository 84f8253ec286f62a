import { Stage } from '../view/stage.ts'
import { Follower } from './camera/follower.ts'
import { developWhenPaused } from './capture/paused-screen.ts'
import { Changes } from './changes.ts'
import { Files } from './files.ts'
import { Graphics } from './graphics.ts'
import { Jobs } from './jobs.ts'
import { Navigator } from './navigator.ts'
import { News } from './news.ts'
import { Playback } from './playback/playback.ts'
import { tuneWhenQuiet, warmUpBoards } from './playback/tuner.ts'
import { Queue } from './queue.ts'
import { Recovery } from './recovery.ts'
import { Foreground } from './run/foreground.ts'
import { Runs } from './run/runs.ts'
import { SettleWatch } from './watch/settle-watch.ts'
import { Tasks } from './workers/tasks.ts'

/** What a player is made of. Every part ends when `lifetime` aborts. */
export interface Parts {
  readonly lifetime: AbortSignal
  readonly news: News
  readonly jobs: Jobs
  readonly tasks: Tasks
  readonly files: Files
  readonly graphics: Graphics
  readonly stage: Stage
  readonly runs: Runs
  readonly foreground: Foreground
  readonly queue: Queue
  readonly playback: Playback
  readonly navigator: Navigator
  readonly changes: Changes
  readonly settleWatch: SettleWatch
  readonly follower: Follower
}

/** Makes the parts, with their canvas in `element`. Each is given only parts that were made before it. */
export async function assemble(element: HTMLElement, lifetime: AbortSignal): Promise<Parts> {
  const graphics = await Graphics.open(lifetime)
  const news = new News((error) => lifetime.aborted || graphics.causes(error))
  const jobs = new Jobs(lifetime)
  const tasks = new Tasks(jobs, lifetime)
  const stage = new Stage(element, graphics.renderer)
  const runs = new Runs(graphics, lifetime)
  const foreground = new Foreground(runs, stage, jobs, news)
  const queue = new Queue(new Recovery(graphics, foreground, news), lifetime)
  const playback = new Playback({ queue, foreground, stage, graphics, news, lifetime })
  const navigator = new Navigator(stage, foreground, lifetime)
  const changes = new Changes({ queue, foreground, playback, stage, news })
  const settleWatch = new SettleWatch(foreground, runs, tasks, news)
  const follower = new Follower({
    stage,
    foreground,
    navigator,
    runs,
    graphics,
    queue,
    playback,
    news,
    lifetime,
  })

  developWhenPaused({ tasks, stage, foreground, runs, graphics, playback, changes, news, lifetime })
  const tuning = { graphics, foreground, queue, jobs, playback, stage, news, lifetime }
  tuneWhenQuiet(tuning)
  warmUpBoards(tuning)
  stage.failed.listen(news.report)
  // The queue mends the device before any task, so an empty one is all that a paused board needs.
  graphics.broke.listen(() => void queue.run(async () => {}).catch(news.report))
  lifetime.addEventListener('abort', () => {
    stage.dispose()
    foreground.run?.dispose()
  })
  return {
    lifetime,
    news,
    jobs,
    tasks,
    files: new Files(tasks),
    graphics,
    stage,
    runs,
    foreground,
    queue,
    playback,
    navigator,
    changes,
    settleWatch,
    follower,
  }
}
