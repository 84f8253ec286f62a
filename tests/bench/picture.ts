// What the first screen costs: a picture of the default soup, and the bytes that it takes to show one.
import { gzipSync } from 'node:zlib'
import { digits, median, printTable, withBrowser } from './rig.ts'

const [ROUNDS, WATCH_MS] = [5, 4000]

/** Runs in the page. Times each draw call between two one-pixel reads, which wait for the renderer. */
function timeDraws() {
  const { prototype } = WebGL2RenderingContext
  const draw = Reflect.get(prototype, 'drawArrays')
  const totals = (window.drawTotals = { ms: 0, pictures: 0 })
  prototype.drawArrays = function (...args) {
    const [source, isScreen] = [
      this.getParameter(this.READ_BUFFER),
      !this.getParameter(this.FRAMEBUFFER_BINDING),
    ]
    const attached = (name) => this.getFramebufferAttachmentParameter(this.FRAMEBUFFER, source, name)
    // A pass that writes only depth has no pixel to read. It is tiny, and the next read waits for it.
    if (!isScreen && (source === this.NONE || !attached(this.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)))
      return draw.apply(this, args)
    const pixel =
      !isScreen && attached(this.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) === this.UNSIGNED_INT
        ? [this.RGBA_INTEGER, this.UNSIGNED_INT, new Uint32Array(4)]
        : [this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4)]
    this.bindBuffer(this.PIXEL_PACK_BUFFER, null)
    const finished = () => (this.readPixels(0, 0, 1, 1, ...pixel), performance.now())
    const startMs = finished()
    draw.apply(this, args)
    totals.ms += finished() - startMs
    if (isScreen) totals.pictures++
  }
}

/** Milliseconds of draw calls for each picture, at the default speed and with stepping included. */
const pictureMs = (site) =>
  withBrowser(site, 'native', async ({ context, openBare }) => {
    await context.addInitScript(timeDraws)
    const page = await openBare('seed=bench')
    return page.evaluate(async (watchMs) => {
      const after = (ms) => new Promise((resolve) => setTimeout(() => resolve({ ...window.drawTotals }), ms))
      const [from, to] = [await after(2000), await after(watchMs)]
      return (to.ms - from.ms) / (to.pictures - from.pictures)
    }, WATCH_MS)
  })

const firstLoadKb = (site) =>
  withBrowser(site, 'native', async ({ context, openBare }) => {
    const bodies = []
    context.on('response', (response) => bodies.push(response.body()))
    await openBare('')
    return (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000
  })

export async function benchPicture(site) {
  const sites = [site, site.earlier ?? []].flat()
  const times = sites.map(() => [])
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, each] of sites.entries()) times[i].push(await pictureMs(each))
  const rows = []
  for (const [i, each] of sites.entries())
    rows.push([i ? 'EARLIER' : 'This checkout', digits(median(times[i])), digits(await firstLoadKb(each))])
  printTable(['', 'A picture, ms', 'The first load, kB'], rows)
  if (site.earlier)
    console.log(`A picture takes ${digits(median(times[0].map((ms, i) => ms / times[1][i])))} of the time.\n`)
}
