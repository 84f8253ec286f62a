import axe from 'axe-core'
import { expect, test } from 'vitest'
import { DESKTOP, PHONE, visit } from '../support/page.ts'

async function violations({ page }) {
  const results = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }))
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  )
}

test.each([
  ['desktop', 'ember', DESKTOP],
  ['desktop', 'paper', DESKTOP],
  ['phone', 'ember', PHONE],
  ['phone', 'paper', PHONE],
])('axe finds no violations on a %s in %s, whatever is open', async (_, palette, device) => {
  const tab = await visit(`#size=64x64&seed=ash&generation=2000&paused=1&palette=${palette}`, device)
  await tab.page.evaluate(axe.source)
  const check = async (state) => expect.soft(await violations(tab), state).toEqual([])
  await check('the first screen')

  await tab.click('Settings')
  await tab.control('Seed').waitFor()
  await check('the settings')
  await tab.click('Settings')
  await tab.show('Rewind')
  await tab.show('Drawing')
  await tab.press('ControlOrMeta+a')
  await tab.paste('no pattern')
  await tab.page.getByRole('alert').waitFor()
  await check('the bars and a message')
  await tab.click('Dismiss', 'Stop drawing', 'Close the timeline', 'More')
  await check('the menu')

  await tab.show('Soup lab')
  await check('the lab')
  await tab.ask('What is left?')
  await tab.click('Take a census', /^Block/)
  await check('the census')
  await tab.ask('What is rare?')
  await tab.press('x')
  await tab.button('Pause').waitFor()
  await tab.button('End the twin').waitFor()
  await check('the search and a twin')
  await tab.click('End the twin', 'Pause')
  await tab.show('Save and share')
  await tab.set('Name this board', 'Ash')
  await tab.button('Open Ash').waitFor()
  await check('sharing')
  await tab.click('More', 'Help', 'Benchmark')
  await tab.button('Benchmark this device').waitFor()
  await check('the benchmark')
  await tab.press('?')
  await tab.sees('Loneliness')
  await check('help')
  for (const name of ['Looks']) await tab.show(name).then(() => check(name))
  await tab.showToggles()
  await check('the rules')
  await tab.press('?')
  await tab.click('Take the one-minute lesson')
  await tab.sees('1 of 6')
  await check('the lesson')
  await tab.click('Skip')
  await tab.show('Patterns')
  await tab.control('Search patterns').fill('gate')
  await check('the library')
  await tab.click('Open NOT gate')
  await tab.button('Edit the notes').waitFor()
  await check('a pattern’s notes')
  await tab.click('More', 'Computers')
  await tab.button('Dive in').waitFor()
  await check('the computers')
  await tab.click('Turing machine')
  await tab.page.locator('[data-head]').waitFor()
  await tab.click('Pause')
  await check('a Turing machine')
})
