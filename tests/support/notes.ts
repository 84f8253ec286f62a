// Boards with notes.
import { rect } from '../../src/core/rect.ts'

const GUN =
  '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o'

/** Gosper's gun, an eater at (30, 16) that stops its stream, and another at (46, 32). */
export const WIRE = `x = 50, y = 36\n${GUN}8$30b2o$30bobo$32bo$32b2o13$46b2o$46bobo$48bo$48b2o!\n`

const AWKWARD_TEXTS = [
  '<img src=x onerror="document.title=1"> &amp; </script>',
  'a ]] PASTE 3o! 0 0 [[ b ]]]',
  '" RANDOMIZE " \\" C:\\new\\',
  'x = 3, y = 3, rule = B2/S\n3o! #N [/code] }} {{Simmer',
  '＂wide＂ ［a］ ＼n 😀 [1]',
]

export const NOTES = {
  labels: AWKWARD_TEXTS.map((text, i) => ({ x: BigInt(9 * i - 4), y: BigInt(7 * i), text })),
  stops: [
    { box: rect(-2, -3, 41, 14), generation: 0n, text: AWKWARD_TEXTS[1] },
    { box: rect(25, 10, 10, 13), generation: 75n, text: AWKWARD_TEXTS[2] },
    { box: rect(-(10n ** 20n), 0, 10n ** 21n, 3), generation: 10n ** 20n, text: '' },
  ],
  switches: [
    {
      name: 'A "]]',
      cells: [
        { x: 30n, y: 16n },
        { x: 31n, y: 17n },
      ],
      isOnWhenPlaced: false,
      period: 30,
      phase: 4,
    },
  ],
  lamps: [{ name: '}} Out', box: rect(37, 23, 8, 8) }],
  delay: 120,
}
