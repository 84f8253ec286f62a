// Written by .scripts/find-tiles.ts.
import type { Lanes, Tile, TileName } from './tile.ts'

export const LANES: Lanes = {
  east: { dx: 1, dy: 1, lane: 2, clock: -337 },
  south: { dx: -1, dy: 1, lane: -1, clock: -405 },
  west: { dx: -1, dy: -1, lane: 0, clock: -349 },
  north: { dx: 1, dy: -1, lane: -1, clock: -417 },
}

export const TILES: Partial<Record<TileName, Tile>> = {
  'eater east': { parts: [['Eater 1', 0, -33, -35, 0]], lags: [] },
  'turn east south': {
    parts: [
      ['Snark', 0, -39, -38, 0],
      ['Snark', 3, -16, -40, 0],
      ['Snark', 1, 14, -36, 0],
    ],
    lags: [1],
  },
  'turn east north': {
    parts: [
      ['Snark', 1, -60, -64, 0],
      ['Snark', 2, -65, -38, 0],
      ['Snark', 0, -39, 14, 0],
    ],
    lags: [1],
  },
  'eater south': { parts: [['Eater 1', 2, 34, -32, 0]], lags: [] },
  'turn south west': {
    parts: [
      ['Snark', 2, 60, -61, 0],
      ['Snark', 1, 62, -38, 0],
      ['Snark', 7, 37, 13, 0],
    ],
    lags: [2],
  },
  'turn south east': {
    parts: [
      ['Snark', 7, 49, -45, 0],
      ['Snark', 4, 27, -46, 0],
      ['Snark', 2, -10, -35, 0],
    ],
    lags: [2],
  },
  'eater west': { parts: [['Eater 1', 4, 33, 33, 0]], lags: [] },
  'turn west north': {
    parts: [
      ['Snark', 4, 63, 60, 0],
      ['Snark', 7, 40, 62, 0],
      ['Snark', 5, -13, 35, 0],
    ],
    lags: [1],
  },
  'turn west south': {
    parts: [
      ['Snark', 5, 44, 46, 0],
      ['Snark', 6, 45, 24, 0],
      ['Snark', 4, 36, -11, 0],
    ],
    lags: [1],
  },
  'eater north': { parts: [['Eater 1', 3, -34, 33, 0]], lags: [] },
  'turn north east': {
    parts: [
      ['Snark', 6, -53, 54, 0],
      ['Snark', 5, -67, 19, 0],
      ['Snark', 3, -48, -26, 0],
    ],
    lags: [3],
  },
  'turn north west': {
    parts: [
      ['Snark', 3, -43, 39, 0],
      ['Snark', 0, -21, 40, 0],
      ['Snark', 6, 11, 34, 0],
    ],
    lags: [2],
  },
  'gun east': {
    parts: [
      ['Splitter', 0, -12, 11, 0],
      ['Snark', 4, -6, -35, 0],
      ['Period-8 bumper', 2, -44, -29, 7],
    ],
    lags: [0],
    primer: [{ dx: 1, dy: 1, lane: -20, clock: -84 }, 5],
  },
  'gun north': {
    parts: [
      ['Splitter', 6, 17, 6, 0],
      ['Snark', 2, -45, 16, 0],
      ['Period-8 bumper', 0, -39, 54, 1],
    ],
    lags: [0],
    primer: [{ dx: 1, dy: -1, lane: 21, clock: -124 }, 6],
  },
  'gun south': {
    parts: [
      ['Splitter', 2, -12, -11, 0],
      ['Snark', 6, 34, -5, 0],
      ['Period-8 bumper', 4, 28, -43, 1],
    ],
    lags: [0],
    primer: [{ dx: -1, dy: 1, lane: 21, clock: -112 }, 5],
  },
  'split east north': {
    parts: [
      ['Splitter', 0, -22, -21, 0],
      ['Period-8 bouncer', 1, 26, -4, 0],
      ['Period-8 bumper', 2, -35, 51, 3],
      ['Snark', 0, -11, 83, 0],
      ['Period-8 bouncer', 3, 44, 45, 4],
      ['Snark', 5, 11, -35, 0],
      ['Snark', 3, 14, -64, 0],
      ['Period-8 bumper', 0, 43, -50, 4],
    ],
    lags: [4, 1],
  },
  'gate east north': {
    parts: [
      ['Splitter', 1, -47, -51, 0],
      ['Period-8 bumper', 0, -32, -3, 6],
      ['Period-8 bouncer', 3, -4, -32, 5],
      ['Snark', 1, 50, 17, 0],
      ['Period-8 bouncer', 2, 44, 40, 6],
      ['Snark', 4, -52, -9, 0],
      ['Period-8 bouncer', 2, -85, -6, 6],
      ['Eater 1', 1, 12, 94, 0],
    ],
    lags: [2, 3],
  },
  'split east south': {
    parts: [
      ['Splitter', 0, -44, -43, 0],
      ['Snark', 0, 11, -10, 0],
      ['Period-8 bouncer', 3, 34, -16, 2],
      ['Period-8 bouncer', 1, 61, 2, 7],
      ['Period-8 bumper', 2, 32, 25, 2],
      ['Snark', 4, -14, -65, 0],
      ['Snark', 2, -65, -40, 0],
      ['Period-8 bumper', 1, -22, 18, 2],
    ],
    lags: [2, 3],
  },
  'gate east south': {
    parts: [
      ['Splitter', 0, -38, -37, 0],
      ['Period-8 bumper', 4, -9, -66, 0],
      ['Snark', 2, -73, -10, 0],
      ['Snark', 0, -39, 50, 0],
      ['Snark', 3, 5, 27, 0],
      ['Period-8 bouncer', 0, 46, 29, 6],
      ['Snark', 6, 76, 4, 0],
      ['Eater 1', 4, 12, -83, 0],
    ],
    lags: [6, 5],
  },
}
