import { computed, effect, signal } from '@preact/signals-core'
import { crop } from '../../core/reshape.ts'
import { patternDocument } from '../../document/document.ts'
import { hasWork } from '../../document/timeline.ts'
import { boardFor, type Challenge, CHALLENGES, CHECKED_AREA, titleOf } from '../../library/challenges.ts'
import { watch } from '../../session/watch.ts'
import { framing } from '../../view/camera.ts'
import { prefersReducedMotion } from '../../view/reduced-motion.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { partButton } from '../editor/tray.ts'
import { commandButton } from '../kit/command.ts'
import { addStyles, button, el, row, setText } from '../kit/dom.ts'
import css from './challenges.css?inline'
import { lastAttempt, solvedNames } from './progress.ts'

const SPEED = 30
/** A board is checked once it has been left alone for this long. */
const REST_MS = 250

/** The card of the challenge whose board is open. Whether it is solved is found by running that board. */
export function create(app: App): Feature {
  const { session, navigator } = app
  addStyles(app.root, 'challenges', css)
  const solved = solvedNames(app)
  const current = computed(() => CHALLENGES.find((each) => titleOf(each) === session.timeline.name))
  const isShown = computed(() => app.guides.current === 'challenges')
  /** Null for a board that passes, and undefined while that is not known. */
  const fault = signal<string | null | undefined>(undefined)
  const showsHint = signal(false)

  /** The drawing bar was opened only for a part, and closes when that is placed. */
  let isPlacing = false
  watch(
    () => app.drawing.current,
    (name) => name || (isPlacing = false),
  )
  const frame = ({ frame: box }: Challenge): void =>
    navigator.jump(navigator.inFreeArea(framing(navigator.uncovered(), box, 'fit')))
  const open = async (challenge: Challenge, isAfresh = false): Promise<void> => {
    const earlier = isAfresh ? undefined : await lastAttempt(app, challenge)
    await app.send({
      type: 'open',
      document: earlier ?? { ...patternDocument(boardFor(challenge)), speed: SPEED },
    })
    app.drawing.close()
    showsHint.value = false
    frame(challenge)
    session.setRunning(!prefersReducedMotion())
  }
  const take = async (part: Challenge['parts'][number]): Promise<void> => {
    isPlacing ||= app.drawing.current === null
    const editor = await app.drawing.open('editor')
    editor.choose('hand')
    editor.float(part)
    frame(current.value!)
    // It starts in the middle of what can now be seen.
    editor.float(part)
  }
  const unsolved = (after = -1): Challenge => {
    const order = [...CHALLENGES.slice(after + 1), ...CHALLENGES]
    return order.find(({ name }) => !solved.value.includes(name)) ?? order[0]
  }

  let checking = new AbortController()
  const check = async (challenge: Challenge, stop: AbortSignal): Promise<void> => {
    await new Promise((resolve) => setTimeout(resolve, REST_MS))
    stop.throwIfAborted()
    const { timeline, runs } = session
    const edits = timeline.edits.slice(0, timeline.edits.findLastIndex(({ edit }) => !edit.isStir) + 1)
    const moment = { origin: timeline.origin, edits, generation: edits.at(-1)!.generation }
    const { cells, generation } = await runs.boardAt(moment, stop)
    const board = { cells: crop(cells, CHECKED_AREA), generation }
    const found = await app.tasks.run((worker) => worker.faultIn(challenge, board), stop)
    stop.throwIfAborted()
    fault.value = found
    if (found !== null) return
    solved.value = [...new Set([...solved.value, challenge.name])]
    if (!prefersReducedMotion()) session.setRunning(true)
  }
  /** The check sets the switches itself, so it is of the board as the last work left it. */
  const lastWork = computed(
    () => isShown.value && session.timeline.edits.findLast(({ edit }) => !edit.isStir),
  )
  watch(
    () => lastWork.value,
    () => {
      checking.abort()
      const { signal: stop } = (checking = new AbortController())
      fault.value = undefined
      if (isPlacing) app.drawing.close()
      if (lastWork.value && current.value) app.attempt(() => check(current.value!, stop))
    },
  )
  watch(
    () => current.value,
    (challenge) => !challenge && isShown.value && app.guides.close(),
  )

  const list = el('select', { ariaLabel: 'Challenge' })
  list.onchange = () => app.attempt(() => open(CHALLENGES[list.selectedIndex]))
  const [goal, verdict, parts] = [
    el('p', { className: 'goal' }),
    el('p', { className: 'verdict', role: 'status' }),
    el('span', { className: 'tray' }),
  ]
  const hint = button('Hint', () => (showsHint.value = !showsHint.value), 'filled')
  const again = button('Start again', () => app.attempt(() => open(current.value!, true)), 'filled')
  const next = button(
    'Next challenge',
    () => app.attempt(() => open(unsolved(CHALLENGES.indexOf(current.value!)))),
    'primary',
  )
  const undo = commandButton({ label: 'Undo', icon: 'undo' }, () =>
    app.attempt(() => app.send({ type: 'undo' })),
  )
  const close = commandButton({ label: 'Leave the challenges', icon: 'close' }, () => app.guides.close())

  effect(() => {
    const mark = (name: string): string => (solved.value.includes(name) ? ' ✓' : '')
    list.replaceChildren(
      ...CHALLENGES.map(({ name }, i) => el('option', {}, `${i + 1}. ${name}${mark(name)}`)),
    )
    list.selectedIndex = CHALLENGES.indexOf(current.value!)
  })
  effect(() =>
    parts.replaceChildren(
      ...(current.value?.parts ?? []).map((part) => {
        const control = partButton(part, () => app.attempt(() => take(part)))
        control.append(part.name!.replace(' glider ', ' '))
        control.classList.add('filled')
        return control
      }),
    ),
  )
  effect(() => {
    const [challenge, isSolved] = [current.value, fault.value === null]
    setText(goal, (showsHint.value ? challenge?.hint : challenge?.goal) ?? '')
    hint.ariaPressed = String(showsHint.value)
    const isChecking = lastWork.value && fault.value === undefined
    setText(
      verdict,
      isSolved ? 'Solved!' : isChecking ? 'Checking…' : fault.value ? `Not yet. ${fault.value}` : '',
    )
    verdict.classList.toggle('solved', isSolved)
    next.hidden = !isSolved
    parts.hidden = hint.hidden = isSolved
    again.hidden = !hasWork(session.timeline.edits)
    undo.hidden = again.hidden || isSolved || app.drawing.current !== null
  })
  return {
    element: el(
      'div',
      { className: 'challenge glass', role: 'group', ariaLabel: 'Challenges' },
      el('div', { className: 'head' }, list, close),
      goal,
      verdict,
      row(next, parts, hint, undo, again),
    ),
    setShown(shown) {
      if (shown) app.sheets.close()
      if (shown && !current.value) app.attempt(() => open(unsolved()))
    },
  }
}
