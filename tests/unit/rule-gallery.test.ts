import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findLivelyRule, livelyDensity } from '../../src/analysis/search/lively-rules.ts'
import { parseRule } from '../../src/core/rule.ts'
import { hasB0 } from '../../src/core/rules/background.ts'
import { builtInRule } from '../../src/formats/rules/built-in.ts'
import { RULE_GALLERY } from '../../src/library/rule-gallery.ts'

test('the gallery has over forty different rules, in their usual spelling', () => {
  expect(new Set(RULE_GALLERY.map(({ rule }) => parseRule(rule, builtInRule).name))).toEqual(
    new Set(RULE_GALLERY.map(({ rule }) => rule)),
  )
  expect(new Set(RULE_GALLERY.map(({ rule }) => rule)).size).toBe(RULE_GALLERY.length)
  expect(RULE_GALLERY.length).toBeGreaterThan(40)
})

test.each([
  ['B3/S23', true],
  ['/2/3', true],
  ['B8/S', false],
  ['B3/S012345678', false],
  ['B1357/S1357', false],
  ['B34/S34', false],
])('%s is lively: %s', async (rule, isLively) => {
  expect((await livelyDensity(parseRule(rule))) !== null).toBe(isLively)
})

test.each([undefined, 'B3/S23', 'B2/S34H', '345/2/4', 'B2-a/S12', 'Bosco'])(
  'a rule found near %s is another, and lively',
  async (near) => {
    const numbers = fc.sample(fc.noBias(fc.integer({ min: 0, max: 9999 })), { seed: 1970, numRuns: 5000 })
    const { rule, density } = await findLivelyRule(near && parseRule(near), () => numbers.pop() / 10_000)
    expect([rule === near, hasB0(parseRule(rule))]).toEqual([false, false])
    expect(await livelyDensity(parseRule(rule))).toBe(density)
  },
)
