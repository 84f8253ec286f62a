import type { Foreground } from './run/foreground.ts'
import type { Graphics } from './graphics.ts'
import type { News } from './news.ts'
import type { Repairs } from './queue.ts'

/** After the graphics device breaks down, gets another and replays the run on screen from a checkpoint. */
export class Recovery implements Repairs {
  private readonly graphics: Graphics
  private readonly foreground: Foreground
  private readonly news: News

  constructor(graphics: Graphics, foreground: Foreground, news: News) {
    this.graphics = graphics
    this.foreground = foreground
    this.news = news
  }

  covers(error: unknown): boolean {
    return this.graphics.causes(error)
  }

  /** This always ends, because `Graphics` soon gives up on a GPU that keeps failing. */
  async mend(): Promise<void> {
    const { graphics, foreground, news } = this
    if (!graphics.isBroken) return
    // A replay that breaks down in its turn must still end up here.
    const moment = foreground.moment
    while (graphics.isBroken) {
      await graphics.replace()
      if (graphics.notice) news.notices.emit(graphics.notice)
      await foreground.rebuild(graphics.renderer, moment).catch(news.report)
    }
    news.changed.emit()
  }
}
