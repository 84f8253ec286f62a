// Turns a forecast into shots. Wide ones take turns with close ones, which show an event if one is due.
import { busiestSpot, changesNear, FRAME } from '../../analysis/forecast/activity.ts'
import { CELLS_A_FRAME, type Flight } from '../../analysis/forecast/flights.ts'
import { FIRE_FRAMES, type Forecast, type Forming } from '../../analysis/forecast/forecast.ts'
import { type Framing, type Shot, spotBetween } from './shot.ts'

/** Up to this speed, births and deaths ease in and out. */
const CLOSE_SPEED = 12
const [WIDE_SECONDS, CLOSE_SECONDS, MOVE_SECONDS, FLIGHT_SECONDS, BURN_SECONDS] = [10, 9, 3.5, 6, 7]
/** No more shots are begun after this, or after half of it if nothing in particular happens. */
const SOUP_SECONDS = 130
/** A move is at most this many times as fast as a wide shot. Anything further off is cut to. */
const MAX_HURRY = 4
const MAX_OF_A_KIND = 2
/** The spans that are tried for a shot of whatever is burning, and the changes in a frame below which it would be dull. */
const WIDE = [
  [600, 2500],
  [300, 700],
  [170, 300],
]
const CLOSE = [[68, 90]]

export interface PlanOptions {
  /** How far the screen has got. */
  readonly now: number
  /** Of a wide shot, in generations a second. */
  readonly speed: number
  /** For reduced motion: the camera never moves, and every shot is cut to. */
  readonly isStill: boolean
}

/** One or more shots that follow each other with no gap. */
type Sequence = readonly Shot[]

export function planShots(forecast: Forecast, options: PlanOptions): Shot[] {
  const { now, speed, isStill } = options
  const shots: Shot[] = []
  const ending = forecast.lastFire && lastFireShot(forecast.lastFire, speed)
  const events: Sequence[] = [
    ...forecast.flights.map((flight) => flightShots(flight, speed)),
    ...forecast.formings.map((forming) => [formingShot(forming, speed)]),
  ]
  const cursor = (): number => shots.at(-1)?.to ?? now
  const [minGap, maxGap] = [Math.min(speed, CLOSE_SPEED), MAX_HURRY * speed].map((rate) =>
    Math.ceil(MOVE_SECONDS * rate),
  )
  const limit = ending && ending.from > now ? ending.from - minGap : forecast.changes.length * FRAME

  const add = ([first, ...rest]: Sequence): void => {
    const [last, gap] = [shots.at(-1), first.from - cursor()]
    const isCut = gap > 0 && (!last || isStill || gap < minGap || gap > maxGap)
    if (last && gap > 0 && !isCut)
      shots.push({
        kind: 'move',
        from: last.to,
        to: first.from,
        speed: gap / MOVE_SECONDS,
        start: last.end,
        end: first.start,
      })
    shots.push({ ...first, isCut }, ...rest)
  }
  const event = (within: number): Sequence | undefined =>
    events.find((sequence) => {
      const [{ kind, from, caption }] = sequence
      return (
        from >= cursor() + minGap &&
        from <= cursor() + within &&
        sequence.at(-1)!.to <= limit &&
        shots.filter((shot) => shot.kind === kind).length < MAX_OF_A_KIND &&
        (kind === 'flight' || !shots.some((shot) => shot.caption === caption))
      )
    })
  const burning = (kind: 'wide' | 'close'): Sequence | undefined => {
    // The move to it is at a speed between those of the shots on either side.
    const gap = Math.ceil(MOVE_SECONDS * Math.sqrt(speed * Math.min(speed, CLOSE_SPEED)))
    const from = shots.length === 0 ? now : cursor() + gap
    // Once the opening is over, it is cut short for an event.
    const due = shots.length > 0 && event(from - cursor() + speed * WIDE_SECONDS + minGap)
    return (
      (due && burningShot(forecast, kind, from, due[0].from - gap, speed)) ||
      burningShot(forecast, kind, from, limit, speed)
    )
  }

  const budget = events.length > 0 ? SOUP_SECONDS : SOUP_SECONDS / 2
  while (shots.reduce((seconds, shot) => seconds + (shot.to - shot.from) / shot.speed, 0) < budget) {
    const wantsWide = shots.at(-1)?.kind !== 'wide'
    const next =
      (wantsWide ? burning('wide') : undefined) ??
      event(maxGap) ??
      (shots.at(-1)?.kind === 'close' ? undefined : burning('close')) ??
      event(Infinity)
    if (!next) break
    add(next)
  }
  // Long flights are rare, and mostly late, so one is worth a cut.
  const encore = event(Infinity)
  if (encore?.[0].kind === 'flight') add(encore)
  // The last fire may have begun already.
  const from = Math.max(ending?.from ?? 0, cursor() + (shots.length > 0 ? minGap : 0))
  if (ending && from < ending.to - FRAME / 2) add([{ ...ending, from }])
  const end = Math.max(cursor(), ending ? forecast.changes.length * FRAME : 0)
  const whole = { x: forecast.width / 2, y: forecast.height / 2, span: forecast.height }
  shots.push({
    kind: 'burn map',
    from: end,
    to: end + BURN_SECONDS * CLOSE_SPEED,
    speed: CLOSE_SPEED,
    start: whole,
    end: whole,
    caption: 'The burn map: the brighter a place, the later it last changed.',
    isCut: true,
  })
  // With a still camera, a fire is seen from where its glider was.
  return isStill
    ? shots.map((shot, i) => ({ ...shot, ...held(shots[shot.kind === 'fire' ? i - 1 : i]) }))
    : shots
}

/** One framing that holds all of a shot. */
function held({ start, end }: Shot): Pick<Shot, 'start' | 'end'> {
  const span = Math.max(start.span, end.span) + Math.abs(end.x - start.x)
  const framing = { ...spotBetween(start, end, 0.5), span }
  return { start: framing, end: framing }
}

/** A slow push towards the busiest place, unless that would be dull. It ends early if the place does. */
function burningShot(
  forecast: Forecast,
  kind: 'wide' | 'close',
  from: number,
  limit: number,
  wideSpeed: number,
): Sequence | undefined {
  const speed = kind === 'wide' ? wideSpeed : Math.min(wideSpeed, CLOSE_SPEED)
  const length = speed * (kind === 'wide' ? WIDE_SECONDS : CLOSE_SECONDS)
  const shrink = Math.min(1, (forecast.width * forecast.height) / WIDE[0][0] ** 2)
  for (const share of from < length ? [1, 0.5, 0.2, 0.05] : [1, 0.7, 0.4]) {
    const to = from + Math.ceil(share * length)
    for (const [span, dull] of to > limit ? [] : kind === 'wide' ? WIDE : CLOSE) {
      const [spot, changes] = busiestSpot(
        forecast,
        Math.floor(from / FRAME),
        Math.floor(to / FRAME),
        0.36 * span,
      )
      if (changes < Math.max(CLOSE[0][1], dull * shrink)) continue
      // A fresh soup is the same all over, and a symmetric one is best seen from its middle.
      const middle = { x: forecast.width / 2, y: forecast.height / 2 }
      const isAllOver =
        kind === 'wide' && changesNear(forecast, Math.floor(to / FRAME), middle, 0.36 * span) > changes / 2
      const at = (scale: number): Framing => ({ ...(isAllOver ? middle : spot), span: scale * span })
      return [{ kind, from, to, speed, start: at(1), end: at(0.88) }]
    }
  }
  return undefined
}

function formingShot({ frame, box, kind, name }: Forming, speed: number): Shot {
  const spot = { x: box.x + box.width / 2, y: box.y + box.height / 2 }
  const side = Math.max(box.width, box.height)
  return {
    kind: 'forming',
    from: (frame - 2) * FRAME,
    to: frame * FRAME + 6,
    speed: Math.min(speed, CLOSE_SPEED),
    start: { ...spot, span: 56 + side },
    end: { ...spot, span: 44 + side },
    caption: `A rare ${kind} is about to form here${name ? `: ${name}` : ''}.`,
    subject: { start: spot, end: spot, side },
  }
}

function flightShots({ x, y, dx, dy, first, last }: Flight, speed: number): Sequence {
  const shown = Math.min(last - first, 4)
  const at = (frames: number, span: number): Framing => ({
    x: x + 1.5 + dx * CELLS_A_FRAME * frames,
    y: y + 1.5 + dy * CELLS_A_FRAME * frames,
    span,
  })
  const [start, end] = [at(-shown, 76), at(0, 76)]
  return [
    {
      kind: 'flight',
      from: (last - shown) * FRAME,
      to: last * FRAME,
      speed: Math.min(speed, (shown * FRAME) / FLIGHT_SECONDS),
      start,
      end,
      caption: `This glider flies ${last - first > 2 ? `over ${CELLS_A_FRAME * (last - first)} cells` : 'on'}, and starts a fire.`,
      subject: { start, end, side: 4 },
    },
    {
      kind: 'fire',
      from: last * FRAME,
      to: (last + FIRE_FRAMES) * FRAME,
      speed: Math.min(speed, 2 * CLOSE_SPEED),
      start: end,
      end: at(0.6, 92),
    },
  ]
}

function lastFireShot({ x, y, first, last }: NonNullable<Forecast['lastFire']>, speed: number): Shot {
  return {
    kind: 'last fire',
    from: Math.max(first, last - 2) * FRAME,
    to: (last + 1) * FRAME,
    speed: Math.min(speed, 1.5 * CLOSE_SPEED),
    start: { x, y, span: 100 },
    end: { x, y, span: 84 },
    caption: 'This is the soup’s last fire.',
  }
}
