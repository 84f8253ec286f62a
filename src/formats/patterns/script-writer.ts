// Writes notes as scripts, in LifeViewer's words where it has them. script-notes.ts reads them.
import { measure, NO_CELLS } from '../../core/cells.ts'
import type { Cues, Notes } from '../../core/notes.ts'
import type { Pattern } from '../../core/pattern.ts'
import { maxBig, type Place, rect } from '../../core/rect.ts'
import { limitNotes } from '../notes.ts'
import { applyScript } from './script-cells.ts'
import { DEFAULT_GPS, type Frame, middleOf, readScriptNotes, spellZoom, zoomToFit } from './script-notes.ts'
import { type Brackets, OWN_BRACKETS, Script, scriptString, VIEWER_BRACKETS } from './script.ts'

type Words = readonly (string | number | bigint)[]

const enclose = ([open, close]: Brackets, words: Words): string => [open, ...words, close].join(' ')

/** A pattern's lines of comment, with its notes among them. */
export function commentsWithNotes(
  { cells, generation, notes }: Pattern,
  comments: readonly string[],
): string[] {
  const frame = { box: measure(cells).bounds ?? rect(0, 0, 0, 0), generation }
  const plain = isInert(comments, frame) ? comments : comments.map(withoutScripts)
  if (!notes) return [...plain]
  const [cues, limited] = [cueWords(notes, frame), limitNotes(notes).notes]
  // After a waypoint in the comments, the camera words would be that waypoint's.
  return [
    ...(cues.length > 0 ? [enclose(VIEWER_BRACKETS, cues)] : []),
    ...plain,
    ...viewerCommands(limited, frame).map((words) => enclose(VIEWER_BRACKETS, words)),
    ...ownCommands(limited, frame).map((words) => enclose(OWN_BRACKETS, words)),
  ]
}

/** Whether reading some comments would leave them as they are. Those from a file would, but what a user typed might not. */
function isInert(comments: readonly string[], frame: Frame): boolean {
  const text = comments.join('\n')
  return (
    [VIEWER_BRACKETS, OWN_BRACKETS].every((brackets) => !new Script(comments, brackets).isUnclosed) &&
    [applyScript(comments, NO_CELLS), readScriptNotes(comments, frame)].every(
      (read) => read.comments.join('\n') === text,
    )
  )
}

function withoutScripts(comment: string): string {
  return comment.replace(/\[(?=\[)|\{(?=\{Simmer)/g, '$& ')
}

function cameraWords({ x, y }: Place, zoom: number, { box }: Frame): Words {
  const middle = middleOf(box)
  return ['X', x - middle.x, 'Y', y - middle.y, 'ZOOM', spellZoom(zoom)]
}

function cueWords({ camera, speed, autostart, startAt, pauseAt, loopAt }: Cues, frame: Frame): Words {
  const step = Math.ceil((speed ?? 0) / DEFAULT_GPS)
  const moments = Object.entries({ STARTFROM: startAt, STOP: pauseAt, LOOP: loopAt })
  return [
    ...(camera ? cameraWords(camera, camera.zoom, frame) : []),
    ...(speed ? ['GPS', Math.ceil(speed / step), 'STEP', step] : []),
    ...(autostart ? ['AUTOSTART'] : []),
    ...moments.flatMap(([word, at]) => (at && at > frame.generation ? [word, at - frame.generation] : [])),
  ]
}

function viewerCommands({ labels, stops }: Notes, frame: Frame): Words[] {
  const { box: corner } = frame
  return [
    ...labels.map(({ x, y, text, zoom = zoomToFit(corner) }) => [
      'LABEL',
      x - corner.x,
      y - corner.y,
      spellZoom(zoom),
      scriptString(text),
    ]),
    ...stops.map(({ box, generation, text }) => [
      'POI',
      ...cameraWords(middleOf(box), zoomToFit(box), frame),
      'POIT',
      maxBig(0n, generation - frame.generation),
      ...(text ? [scriptString(text)] : []),
    ]),
  ]
}

function ownCommands({ stops, switches, lamps, delay }: Notes, { box: corner }: Frame): Words[] {
  const offset = ({ x, y }: Place): bigint[] => [x - corner.x, y - corner.y]
  return [
    ...(stops.length > 0 ? [stops.flatMap(({ box }, i) => ['FRAME', i + 1, box.width, box.height])] : []),
    ...switches.map(({ name, isOnWhenPlaced, period, phase, cells }) => [
      'SWITCH',
      scriptString(name),
      isOnWhenPlaced ? 'PLACED' : 'REMOVED',
      period,
      phase,
      ...cells.map((cell) => offset(cell).join()),
    ]),
    ...lamps.map(({ name, box }) => ['LAMP', scriptString(name), ...offset(box), box.width, box.height]),
    ...(delay === undefined ? [] : [['DELAY', delay]]),
  ]
}
