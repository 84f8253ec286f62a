// Reads notes from the scripts in a pattern's comments. script-writer.ts writes them.
import { clamp } from '../../core/bits.ts'
import type { Cues, Label, Lamp, Notes, Stop, Switch } from '../../core/notes.ts'
import { maxBig, type Place, type Rect, rect } from '../../core/rect.ts'
import { OWN_BRACKETS, Script } from './script.ts'

/** The side of the viewer that a script's zoom is taken to be for, and the zooms that LifeViewer has. */
const VIEWER_PIXELS = 560
const [MIN_ZOOM, MAX_ZOOM] = [1 / 32, 64]
/** LifeViewer's steps a second, unless a script says otherwise. */
export const DEFAULT_GPS = 60

const NUMBER = /^[+-]?(?:\d{1,300}(?:\.\d{0,30})?|\.\d{1,30})$/
const COUNT = /^\d{1,300}$/
const SMALL_COUNT = /^\d{1,15}$/
const INTEGER = /^-?\d{1,300}$/
const OFF = /^OFF$/i

/** What a script measures from: the pattern's box, and its generation. */
export interface Frame {
  readonly box: Rect
  readonly generation: bigint
}

export function middleOf({ x, y, width, height }: Rect): Place {
  return { x: x + width / 2n, y: y + height / 2n }
}

/** The zoom at which a box fills LifeViewer. */
export function zoomToFit({ width, height }: Rect): number {
  return clamp(VIEWER_PIXELS / Number(maxBig(width, height)), MIN_ZOOM, MAX_ZOOM)
}

/** A negative zoom is in cells a pixel. */
export function spellZoom(zoom: number): string {
  const within = clamp(zoom, MIN_ZOOM, MAX_ZOOM)
  return String(Number((within < 1 ? -1 / within : within).toPrecision(3)))
}

function parseZoom(word: string | undefined): number | undefined {
  const value = Number(word)
  return value ? clamp(value < 0 ? -1 / value : value, MIN_ZOOM, MAX_ZOOM) : undefined
}

function parseOffset(word: string): bigint {
  return INTEGER.test(word) ? BigInt(word) : BigInt(Math.round(Number(word)))
}

/** The first view, or a point of interest, as far as the script has given it. */
interface Shot {
  x?: bigint
  y?: bigint
  zoom?: number
  generation?: bigint
  text?: string
}

/** The notes in some comments, and the comments without the commands that gave them. */
export function readScriptNotes(
  comments: readonly string[],
  frame: Frame,
): { notes?: Notes; comments: readonly string[] } {
  const script = new Script(comments)
  const { labels, points, first, cues } = readViewerWords(script, frame)
  const own = new Script(script.comments, OWN_BRACKETS)
  const { sizes, ...circuit } = readOwnWords(own, frame.box)
  const middle = middleOf(frame.box)
  const cameraOf = (shot: Shot): NonNullable<Cues['camera']> => {
    const { x = 0n, y = 0n, zoom = zoomToFit(frame.box) } = { ...first, ...shot }
    return { x: middle.x + x, y: middle.y + y, zoom }
  }
  const stops = points.map((shot, i): Stop => {
    const { x, y, zoom } = cameraOf(shot)
    const side = BigInt(Math.ceil(VIEWER_PIXELS / zoom))
    const [width, height] = sizes.get(i + 1) ?? [side, side]
    const box = rect(x - width / 2n, y - height / 2n, width, height)
    return { box, generation: shot.generation ?? frame.generation, text: shot.text ?? '' }
  })
  const settings = { ...cues, ...(Object.keys(first).length > 0 && { camera: cameraOf({}) }) }
  const isEmpty = [labels, stops, circuit.switches, circuit.lamps, Object.keys(settings)].every(
    ({ length }) => length === 0,
  )
  return { notes: isEmpty ? undefined : { labels, stops, ...circuit, ...settings }, comments: own.comments }
}

function readViewerWords(
  script: Script,
  { box, generation }: Frame,
): { labels: Label[]; points: Shot[]; first: Shot; cues: Cues } {
  const [labels, points, first]: [Label[], Shot[], Shot] = [[], [], {}]
  const cues: { -readonly [Name in keyof Cues]: Cues[Name] } = {}
  const pace: { GPS?: number; STEP?: number } = {}
  /** What the camera words are about. Those of a waypoint are left in the comments. */
  let shot: Shot | undefined = first
  let isFitted = false
  const set = <T extends object, Name extends keyof T>(
    target: T | undefined,
    name: Name,
    read: () => T[Name],
  ): void => {
    const value = target && script.consume(read)
    if (target && value !== undefined) target[name] = value
  }
  const take =
    <T>(form: RegExp, parse: (word: string) => T) =>
    (): T | undefined => {
      const word = script.take(form)
      return word === undefined ? undefined : parse(word)
    }
  const [takeOffset, takeZoom] = [take(NUMBER, parseOffset), take(NUMBER, parseZoom)]
  const takeGeneration = take(COUNT, (word) => generation + BigInt(word))
  const takeRate = take(/^[1-9]\d{0,8}$/, Number)
  const takeLabel = (): Label | undefined => {
    const [x, y, zoom] = script.takeAll(NUMBER)
    script.take(/^FIXED$/i)
    const text = script.takeString()
    if (zoom === undefined || text === undefined) return undefined
    const own = zoom === spellZoom(zoomToFit(box)) ? undefined : parseZoom(zoom)
    return { x: box.x + parseOffset(x), y: box.y + parseOffset(y), text, ...(own && { zoom: own }) }
  }
  // These would mean something else if they stayed behind without their point of interest.
  const dropWithPoint = (): void => {
    if (shot && shot !== first) script.consume(() => script.takeAll(NUMBER))
  }
  const beginWaypoint = (): void => (shot = undefined)
  const commands: Record<string, () => unknown> = {
    LABEL: () => labels.push(...[script.consume(takeLabel) ?? []].flat()),
    X: () => set(shot, 'x', takeOffset),
    Y: () => set(shot, 'y', takeOffset),
    Z: () => set(shot, 'zoom', takeZoom),
    ZOOM: () => set(shot, 'zoom', takeZoom),
    AUTOFIT: () => (isFitted ||= shot === first && !script.isNext(OFF)),
    GPS: () => (shot === first ? set(pace, 'GPS', takeRate) : dropWithPoint()),
    STEP: () => (shot === first ? set(pace, 'STEP', takeRate) : dropWithPoint()),
    AUTOSTART: () => set(cues, 'autostart', () => !script.take(OFF)),
    STARTFROM: () => set(cues, 'startAt', takeGeneration),
    STOP: () => set(cues, 'pauseAt', takeGeneration),
    LOOP: () => set(cues, 'loopAt', takeGeneration),
    POI() {
      script.removeCommand()
      script.take(/^INITIAL$/i)
      points.push((shot = {}))
    },
    POIT: () => set(shot === first ? undefined : shot, 'generation', takeGeneration),
    POIPLAY: dropWithPoint,
    POISTOP: dropWithPoint,
    POIRESET: dropWithPoint,
    POITRANS: dropWithPoint,
    T: beginWaypoint,
    PAUSE: beginWaypoint,
    TITLE: () => script.skipString(),
  }
  while (!script.isFinished) {
    const caption = shot && shot !== first && shot.text === undefined ? script.takeString() : undefined
    const command = caption === undefined ? script.nextCommand() : undefined
    if (caption !== undefined) shot!.text = caption
    else if (command && Object.hasOwn(commands, command)) commands[command]()
  }
  if (pace.GPS ?? pace.STEP) cues.speed = (pace.GPS ?? DEFAULT_GPS) * (pace.STEP ?? 1)
  // With no camera of its own, a pattern is fitted and followed.
  return { labels, points, first: isFitted ? {} : first, cues }
}

/** `sizes` has the width and height of each stop, numbered from 1, which a zoom alone does not give. */
function readOwnWords(
  script: Script,
  corner: Place,
): Pick<Notes, 'switches' | 'lamps' | 'delay'> & { sizes: Map<number, bigint[]> } {
  const [switches, lamps]: [Switch[], Lamp[]] = [[], []]
  const sizes = new Map<number, bigint[]>()
  let delay: number | undefined
  const takeNumbers = (): bigint[] => script.takeAll(INTEGER).map(BigInt)
  const commands: Record<string, () => unknown> = {
    FRAME() {
      const [stop, ...size] = takeNumbers()
      return size.length === 2 ? sizes.set(Number(stop), size) : undefined
    },
    DELAY: () => (delay = script.takeAll(SMALL_COUNT).map(Number).at(0)),
    LAMP() {
      const [name, [x, y, width, height]] = [script.takeString(), takeNumbers()]
      if (name === undefined || height === undefined) return undefined
      return lamps.push({ name, box: rect(corner.x + x, corner.y + y, width, height) })
    },
    SWITCH() {
      const [name, onWhen] = [script.takeString(), script.take(/^(PLACED|REMOVED)$/)]
      const [period, phase] = script.takeAll(SMALL_COUNT).map(Number)
      const cells = script.takeAll(/^-?\d{1,300},-?\d{1,300}$/).map((pair) => {
        const [x, y] = pair.split(',').map(BigInt)
        return { x: corner.x + x, y: corner.y + y }
      })
      if (name === undefined || !onWhen || phase === undefined) return undefined
      return switches.push({ name, cells, isOnWhenPlaced: onWhen === 'PLACED', period, phase })
    },
  }
  for (let command; (command = script.nextCommand()) !== undefined;)
    if (Object.hasOwn(commands, command)) script.consume(commands[command])
  return { switches, lamps, sizes, ...(delay !== undefined && { delay }) }
}
