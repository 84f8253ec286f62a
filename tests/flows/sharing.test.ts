// Pictures and links that bring a board back.
import { encode } from 'fast-png'
import { expect, test } from 'vitest'
import { drawn } from '../support/objects.ts'
import { EMPTY, SOUP, soupCellsOf, visit } from '../support/page.ts'

const MOMENT =
  '#size=50x70&seed=moment&rule=B36/S23&edges=klein&generation=17&paused=1&palette=paper&view=3.5,-4.25,9'

/** All that a picture or link should bring back. */
async function sceneOn(tab) {
  const { x, y, fractionX, fractionY, zoom } = await tab.view()
  const palette = /palette=(\w+)/.exec(await tab.address())?.[1]
  return {
    status: await tab.status(),
    cells: await tab.cells(),
    view: [x, y, fractionX, fractionY, zoom],
    palette,
  }
}

async function copyLink(tab) {
  await tab.show('Save and share')
  await tab.click('Copy link')
  await tab.sees('The link is copied')
  await tab.click('Dismiss', 'Close')
  return new URL(await tab.clipboard()).hash
}

test('a screenshot or a copied link brings back a soup, and a drawing, with its camera and palette', async () => {
  const tab = await visit(MOMENT)
  for (const kind of ['seed=moment', 'data=']) {
    const [scene, png, link] = [await sceneOn(tab), await tab.save('Screenshot'), await copyLink(tab)]
    expect(link).toContain(kind)
    const friend = await visit(link)
    await expect.poll(() => sceneOn(friend)).toEqual(scene)
    await friend.follow(`${SOUP}&palette=ember`)
    await expect.poll(friend.status).toMatchObject({ width: 96 })
    await friend.drop(png.name, png.bytes)
    await expect.poll(() => sceneOn(friend)).toEqual(scene)

    await tab.show('Drawing')
    await tab.dab(drawn(['OOOOO']))
    await tab.press('Escape', '.')
  }
})

test('a picture from elsewhere, or a damaged one, is refused', async () => {
  const tab = await visit(SOUP)
  const { bytes } = await tab.save('Screenshot')
  await tab.call('step', 3)
  await tab.drop('cat.png', encode({ width: 1, height: 1, data: new Uint8Array(4) }))
  await tab.sees(/"cat.png" was not opened.*(Simmer|picture|image)/)
  bytes[Buffer.from(bytes).indexOf('tuesday')] ^= 1
  await tab.drop('damaged.png', bytes)
  await tab.sees(/"damaged.png" was not opened.*damaged/)
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 3))
})

test('a drawing that is too long for a link is offered as a file', async () => {
  const tab = await visit('#size=512x512&paused=1')
  await tab.show('Drawing')
  await tab.press('ControlOrMeta+a')
  await tab.click('Fill with soup')
  await tab.show('Save and share')
  await tab.click('Copy link')
  const { name, bytes } = await tab.save('Save the file')
  const { population } = await tab.status()
  await tab.follow(EMPTY)
  await expect.poll(tab.status).toMatchObject({ population: 0n })
  await tab.drop(name, bytes)
  await expect.poll(tab.status).toMatchObject({ population, width: 512 })
})

test('a link to an enormous generation shows progress, and stops where it is cancelled', async () => {
  const link = '#size=64x64&seed=far&paused=1'
  const tab = await visit(`${link}&generation=${10n ** 15n}`)
  await tab.page.getByRole('progressbar').waitFor()
  await tab.click('Cancel')
  const generation = await tab.generation()
  await expect.poll(tab.address).toContain(`generation=${generation}&`)
  await tab.click('Restart')
  expect(await tab.cells()).toEqual(await soupCellsOf(link))
})

test('a link to an enormous board can be cancelled, which keeps the board', async () => {
  const tab = await visit(SOUP)
  // The slowest way there is to make a board: on the CPU, at a density that needs every bit of the hash.
  await tab.follow('#size=32768x32768&density=0.3333333&engine=cpu&paused=1')
  // The page itself presses Cancel, in the frame that shows it.
  await tab.page.waitForFunction(() => {
    const cancel = document.querySelector('progress + button')
    cancel?.click()
    return cancel
  })
  expect(await tab.status()).toMatchObject({ engine: 'gpu' })
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP))
  await expect.poll(tab.address).toContain('size=96x64')
})
