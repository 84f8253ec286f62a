import { expect, test } from 'vitest'
import { identify } from '../../src/api/lab.ts'
import { parse } from '../../src/api/pattern.ts'
import { measure } from '../../src/core/cells.ts'
import { gollyFile } from '../support/golly.ts'
import { readPattern } from '../support/read-pattern.ts'
import { runSimmer } from './boards.ts'

const TURING_MACHINE = 'Life/Signal-Circuitry/Turing-Machine-3-state.rle'
const GALAXY = 'HashLife/metapixel-galaxy.mc.gz'

async function populationAt(kind, data, generation) {
  return measure((await runSimmer(kind, await readPattern(data), generation)).cells).population
}

test.each([
  ['The R-pentomino', 1103, 116n, 'b2o$2o$bo!'], // John Conway
  ['Acorn', 5206, 633n, 'bo$3bo$2o2b3o!'], // Charles Corderman
  ['Diehard', 130, 0n, '6bo$2o$bo3b3o!'],
  ['Rabbits', 17_331, 1744n, 'o3b3o$3o2bo$bo!'], // Andrew Trevorrow
])('%s at generation %i has %s cells', async (_, generation, population, rle) => {
  expect(await populationAt('hashlife', rle, generation)).toBe(population)
})

test.each([
  [TURING_MACHINE, 11_040, 36_658n, 'cpu'],
  [TURING_MACHINE, 11_040, 36_658n, 'hashlife'],
  [TURING_MACHINE, 1_104_000, 36_814n, 'hashlife'],
  [GALAXY, 35_328, 7_070_723n, 'hashlife'],
  [GALAXY, 282_624, 6_393_451n, 'hashlife'],
  ['HashLife/metacatacryst.mc', 2 ** 30, 6_493_591_742n, 'hashlife'],
  ['Life/Breeders/breeder.lif', 2 ** 30, 1_501_200_785_119_337n, 'hashlife'],
])('%s at generation %i has %s cells on the %s engine', async (name, generation, population, kind) => {
  expect(await populationAt(kind, gollyFile(name), generation)).toBe(population)
})

test.each([
  ['Guns/2c5-spaceship-gun-p416.rle', 'gun', 416],
  ['Guns/p59-gun-with-Snark-reflectors.rle', 'gun', 59],
  ['Puffers/c4-diagonal-puffer.rle', 'puffer', 4284],
  ['Rakes/c2-Cordership-rake.rle', 'puffer', 240],
  // Its spaceships end in an eater.
  ['Guns/loafer-gun-p210.rle', 'methuselah', 210],
])('%s is a %s of period %i', async (name, kind, period) => {
  expect(await identify(await parse(gollyFile(`Life/${name}`)))).toMatchObject({ kind, period })
})
