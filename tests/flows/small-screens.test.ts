// The page on phones, either way up.
import { expect, test } from 'vitest'
import { PHONE, SOUP, visit } from '../support/page.ts'

/** What is off the screen, overlaps another panel, spills out of its button, or is too small for a finger. */
function faults({ page }) {
  return page.evaluate(() => {
    const shown = (selector) =>
      [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility())
    const nameOf = (element) => element.ariaLabel ?? element.textContent ?? element.className
    const found = []
    const panels = shown('.readout, .panel, .sliders, .bar, .sheet')
    for (const [i, panel] of [...panels, ...shown('.menu')].entries()) {
      const a = panel.getBoundingClientRect()
      if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
        found.push(`${panel.className} is off the screen`)
      for (const other of panels.slice(i + 1)) {
        const b = other.getBoundingClientRect()
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
          found.push(`${panel.className} overlaps ${other.className}`)
      }
    }
    for (const control of shown('button, select, input:not([type=checkbox]), label.check')) {
      const { width, height } = control.getBoundingClientRect()
      if (Math.min(width, height) < 43.5) found.push(`${nameOf(control)} is ${width}×${height}`)
      if (control.matches('button') && control.scrollWidth > width + 1)
        found.push(`${nameOf(control)} spills`)
      if (
        control.matches('select, input:not([type=range])') &&
        parseFloat(getComputedStyle(control).fontSize) < 16
      )
        found.push(`${nameOf(control)} has small text`)
    }
    return found
  })
}

const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect()
    return [top + 2, bottom - 2].every((y) =>
      element.contains(document.elementFromPoint((left + right) / 2, y)),
    )
  })

test.each([
  [320, 568],
  [390, 720],
  [667, 375],
])('at %i×%i, everything is in reach of a thumb', async (width, height) => {
  const tab = await visit(`${SOUP}&generation=50`, { ...PHONE, viewport: { width, height } })
  const check = async (state, ...wanted) => {
    for (const locator of wanted) await expect.poll(() => isInSight(locator), { message: state }).toBe(true)
    expect.soft(await faults(tab), state).toEqual([])
  }
  await check('the first screen', tab.control('Speed'), tab.control('Density %'))
  await tab.button('Settings').tap()
  await check('the settings', tab.control('Seed'))
  await tab.press('Escape')
  await tab.button('More').tap()
  await check('the menu', tab.button('Fit'))
  await tab.button('Soup lab').tap()
  await check('the lab', tab.page.getByRole('heading', { name: 'What is left?' }))
  await tab.ask('How long does it live?')
  await check('a question', tab.button('Run until settled'))
  await tab.show('Looks')
  await check('the looks', tab.button('Embers'))
  await tab.showToggles()
  await check('the rules', tab.page.getByText('Births and survivals'))
  await tab.show('Patterns')
  await check('the library', tab.button('Open Gosper glider gun'))
  await tab.click('More', 'Computers')
  await check('the computers', tab.button('Life in Life'))
  await tab.show('Save and share')
  await check('sharing', tab.button('Copy link'))
  await tab.show('Drawing')
  await tab.show('Rewind')
  await tab.press('ControlOrMeta+a')
  await check('drawing', tab.button('Fill with soup'))
  await tab.press('t', 'd')
  await tab.control('Drawing').waitFor({ state: 'hidden' })
  await tab.press('x')
  await check('a twin', tab.button('End the twin'))
})

test('the lab opens under an invalid language, and the file input stays in the page', async () => {
  const beforeLoad = () =>
    Object.defineProperty(Navigator.prototype, 'language', { get: () => 'en-US@posix' })
  const tab = await visit(SOUP, { beforeLoad })
  await tab.show('Soup lab')
  await tab.page.locator('.u-over').waitFor()
  const [picker] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.click('More', 'Open a file')])
  expect(await picker.element().evaluate((input) => input.isConnected)).toBe(true)
})
