// A page for the two things that Simmer's own page cannot do: run the plain shader, and run with parts switched off.
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { soupBitmap, soupKey } from '../../src/core/soup.ts'
import { soupDocument } from '../../src/document/document.ts'
import { GpuContext } from '../../src/engines/gpu/context.ts'
import { PlainLife } from '../../src/engines/gpu/plain-life.ts'
import { cardFor, encodeRun } from '../../src/storage/saving.ts'
import { launch } from '../../src/ui/mount.ts'

const context = new GpuContext(document.createElement('canvas'))
const boards = new Map()
let app

Object.assign(window, {
  renderer: context.renderer,

  /** Milliseconds for some generations of the plain shader. */
  async timePlain(side, generations) {
    if (!boards.has(side)) {
      boards.set(
        side,
        new PlainLife(context, soupBitmap(soupKey({ seed: 'plain', density: 0.5 }), side, side)),
      )
      await boards.get(side).step(1)
    }
    const start = performance.now()
    await boards.get(side).step(generations)
    return performance.now() - start
  },

  async start(soup) {
    ;[app] = await launch(
      document.querySelector('main'),
      { isPage: true, controls: true, keeps: true },
      ({ session }) =>
        session.dispatch({
          type: 'open',
          document: soupDocument(withOptions(DEFAULT_SOUP, soup)),
          engine: 'gpu',
        }),
    )
    app.session.setSpeed(Infinity)
    app.session.setRunning(true)
  },

  /** Generations a second over whole frames, with some parts on. With `save`, the time includes an autosave. */
  async rateWith({ history = false, lab = false, save = false }, minMs) {
    const { runner } = app.session
    const nextFrame = async () => {
      const from = runner.run.generation
      while (runner.run.generation === from) await new Promise(requestAnimationFrame)
      await runner.inTurn(async () => {})
      return [Number(runner.run.generation), performance.now()]
    }
    runner.run.leavesCheckpoints = history
    // Closing the sheet would make the board another size, so every variant has one open.
    await app.sheets.open(lab ? 'lab' : 'help')
    await nextFrame()
    await nextFrame()
    const [from, startMs] = await nextFrame()
    await Promise.all([
      save &&
        encodeRun(app.session, app.files, app.session.document).then(({ bytes }) =>
          app.store.put({ card: cardFor(app.session.document, 'bench', true), bytes }),
        ),
      new Promise((resolve) => setTimeout(resolve, minMs)),
    ])
    const [to, endMs] = await nextFrame()
    return (1000 * (to - from)) / (endMs - startMs)
  },
})
