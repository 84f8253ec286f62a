// Playing, as someone who watches the page sees it.
import {
  contest,
  digits,
  HEADING,
  printTable,
  RENDERERS,
  simmerOn,
  square,
  timeSoup,
  withBrowser,
} from './rig.ts'

/** The generations and the pictures a second that a playing page shows, once it has had time to get going. */
export function watch(page, watchMs, warmMs = 2000) {
  return page.evaluate(
    async ([ms, firstMs]) => {
      const readout = document.querySelector('.generation')
      const marks = []
      await new Promise((resolve) => setTimeout(resolve, firstMs))
      const observer = new MutationObserver(() =>
        marks.push([performance.now(), Number(readout.textContent.replaceAll(',', ''))]),
      )
      observer.observe(readout, { childList: true })
      await new Promise((resolve) => setTimeout(resolve, ms))
      observer.disconnect()
      const seconds = (marks.at(-1)[0] - marks[0][0]) / 1000
      return [(marks.at(-1)[1] - marks[0][1]) / seconds, (marks.length - 1) / seconds]
    },
    [watchMs, warmMs],
  )
}

/** The speed on screen against the speed asked for. */
export async function benchClock(site) {
  const rows = []
  for (const renderer of RENDERERS) {
    await withBrowser(site, renderer, async ({ openPage }) => {
      const cells = []
      for (const speed of [5, 60, 500, 'max']) {
        const page = await openPage(`seed=bench&speed=${speed}`)
        const [rate, frames] = await watch(page, 6000)
        const { engine } = await page.evaluate(() => window.simmer.status())
        cells.push(`${digits(rate)} (${Math.round(frames)}, ${engine})`)
        await page.close()
      }
      rows.push([renderer, ...cells])
    })
  }
  printTable(['Generations a second (pictures, engine) at speed', 5, 60, 500, 'max'], rows)
}

/** Playing at max against the GPU engine's `step`, under a rule that never settles. */
export async function benchPlaying(site) {
  const soup = { ...square(4096), rule: 'B34/S34' }
  const rows = []
  for (const renderer of RENDERERS) {
    await withBrowser(site, renderer, async ({ openPage }) => {
      const pinned = await openPage('paused=1&speed=max&engine=gpu')
      const step = simmerOn(pinned, soup, renderer === 'native' ? 2000 : 500)
      await timeSoup(pinned, soup, 64)
      for (const [choice, page] of [
        ['`engine=gpu`', pinned],
        ['left to choose', await openPage('paused=1&speed=max')],
      ]) {
        let last
        const play = async () => {
          await timeSoup(page, soup, 0)
          await page.evaluate(() => window.simmer.play())
          const [rate, shown] = await watch(page, 4000, 4000)
          last = [(await page.evaluate(() => window.simmer.status())).engine, Math.round(shown)]
          // A board at generation 0 has no picture to develop during the next turn.
          await page.evaluate(() => (window.simmer.pause(), window.simmer.soup()))
          return (rate * soup.width * soup.height) / 1e9
        }
        const row = await contest(`${renderer}, ${choice}`, 'GPU `step`', 5, play, step)
        rows.push([...row, ...last])
      }
    })
  }
  printTable([...HEADING, 'Engine', 'Pictures a second'], rows)
}
