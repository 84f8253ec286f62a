// The WebAssembly that Simmer writes, checked by wabt's validator as well as by the engine that runs it.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseRule } from '../../src/core/rule.ts'
import { blockModule } from '../../src/engines/cpu/block-kernel.ts'
import { tileModule } from '../../src/engines/cpu/tile-kernel.ts'
import { leafModule } from '../../src/engines/hashlife/bit-leaves.ts'
import { runInShell, scratchFolder } from '../support/command.ts'
import { RULE_FAMILIES } from '../support/worlds.ts'

test.each(Object.keys(RULE_FAMILIES))('the modules for a %s rule are valid, and use SIMD', (family) => {
  const rule = parseRule(fc.sample(RULE_FAMILIES[family], { seed: 1970, numRuns: 1 })[0])
  const path = join(scratchFolder(), 'kernel.wasm')
  const modules = [blockModule(rule, false, false), blockModule(rule, true, true), tileModule(rule)]
  for (const module of rule.states === 2 ? [...modules, leafModule(rule)] : modules) {
    writeFileSync(path, module)
    const listing = `wasm2wat --enable-threads "${path}" | grep -c v128.store`
    expect(Number(runInShell(`wasm-validate --enable-threads "${path}" && ${listing}`))).toBeGreaterThan(0)
  }
})
