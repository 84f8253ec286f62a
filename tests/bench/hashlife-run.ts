// One timed run for hashlife.ts, in a process of its own: FILE GENERATIONS. The time covers reading the file.
import { readFileSync } from 'node:fs'
import { advanceTo } from '../../src/core/engine.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { readPattern } from '../support/read-pattern.ts'

const [path, generations] = process.argv.slice(2)
const startBytes = process.memoryUsage.rss()
const started = performance.now()
const pattern = await readPattern(readFileSync(path))
const engine = await buildEngine(pattern, 'hashlife')
await engine.load(pattern)
await advanceTo(engine, pattern.generation, BigInt(generations))
const { population } = await engine.stats()
console.log(JSON.stringify({ population: String(population), ms: performance.now() - started, startBytes }))
