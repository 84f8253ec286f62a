// The main flows in Firefox and WebKitGTK, with a real mouse and keyboard.
import { expect, inject, test } from 'vitest'
import { cellsOf, listCells } from '../support/cells.ts'
import { drive, OTHER_BROWSERS } from '../support/other-browsers.ts'
import { EMPTY, soupCellsOf } from '../support/page.ts'
import { readPattern } from '../support/read-pattern.ts'

const LINK = '#size=333x200&seed=elsewhere'

test.each(Object.keys(OTHER_BROWSERS))(
  'in %s, a soup plays exactly, a drawing is kept, and a pattern is counted',
  async (name) => {
    const browser = await drive(name)
    const { evaluate, press } = browser
    const until = (expression) =>
      expect.poll(() => evaluate(`Boolean(${expression})`), { message: expression }).toBe(true)
    const board = async () =>
      readPattern(await evaluate(`new TextDecoder().decode(await simmer.export('rle'))`))
    const cells = async () => listCells((await board()).cells)
    const middleOf = (element) =>
      evaluate(
        `(${element}.scrollIntoView({ block: 'nearest' }), [${element}.getBoundingClientRect()].map((box) => [box.x + box.width / 2, box.y + box.height / 2])[0])`,
      )
    const click = async (label) => {
      const button = `[...document.querySelectorAll('button')].find((each) => (each.ariaLabel ?? each.textContent) === '${label}')`
      await until(button)
      // WebKit scrolls to a box some frames after it took the focus, so the button must be seen to stay put.
      const stays = async () => {
        const [x, y] = await middleOf(button)
        await evaluate('new Promise((done) => setTimeout(() => requestAnimationFrame(done), 200))')
        return evaluate(`${button}.contains(document.elementFromPoint(${x}, ${y}))`)
      }
      await expect.poll(stays, { message: label }).toBe(true)
      await browser.drag(await middleOf(button))
    }
    const open = async (link) => {
      await browser.goto('about:blank')
      await browser.goto(inject('pageAddress') + link)
      await until('window.simmer')
    }

    for (const engine of ['gpu', 'cpu']) {
      await open(`${LINK}&engine=${engine}`)
      await until('(await simmer.status()).generation > 10')
      await click('Pause')
      await evaluate('simmer.step(200)')
      const { generation, cells: reached } = await board()
      expect(await evaluate('(await simmer.status()).engine')).toBe(engine)
      expect(listCells(reached)).toEqual(await soupCellsOf(LINK, generation, 'cpu'))
    }

    await open(EMPTY)
    await press('d')
    await click('Pencil')
    const [x, y] = await middleOf(`document.querySelector('.board')`)
    await browser.drag([x + 6, y - 30], [x + 30, y - 30], [x + 66, y - 30])
    await press(...Array(14).fill('.'))
    await browser.reload()
    await until('window.simmer')
    expect(await board()).toMatchObject({ generation: 14n, cells: { root: 0 } })
    await click('Restart')
    await expect.poll(cells).toEqual(cellsOf(['OOOOOO'], 0, -3))

    await press('p')
    await click('Open Gosper glider gun')
    await until('(await simmer.status()).running')
    await click('Pause')
    await click('Restart')
    await until('(await simmer.status()).generation === 0n')
    await evaluate('simmer.step(300)')
    const gun = await cells()
    expect(gun).toHaveLength(86)
    await evaluate(`simmer.export('png').then((png) => simmer.soup().then(() => simmer.open(png)))`)
    expect(await cells()).toEqual(gun)

    await click('More')
    await click('Soup lab')
    await until(`document.querySelectorAll('.lab details').length > 2`)
    await evaluate(`void (document.querySelectorAll('.lab details')[2].open = true)`)
    await click('Take a census')
    await until(`document.querySelector('.find')?.textContent.startsWith('Glider')`)
    expect(await evaluate(`document.querySelector('[role=alert]')?.textContent ?? ''`)).toBe('')
  },
)
