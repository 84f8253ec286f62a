import { effect } from '@preact/signals-core'
import GUI from 'lil-gui'
import { ENGINE_KINDS } from '../../core/engine.ts'
import type { Edges } from '../../core/grid.ts'
import { PALETTE_NAMES, type PaletteName, PALETTES } from '../../core/palettes.ts'
import { presetFor, RULE_PRESETS } from '../../core/rules/presets.ts'
import { parseSetting, soupOptions, type SoupOptions, type SoupSettings } from '../../core/settings.ts'
import type { Symmetry } from '../../core/soup.ts'
import { DEFAULT_PALETTE, LOOK_NAMES, type LookName, lookOf, LOOKS } from '../../core/style.ts'
import { ENGINES } from '../../engines/catalogue.ts'
import { type EngineChoice, Session } from '../../session/session.ts'
import { watch } from '../../session/watch.ts'
import { closeOnPressOutside } from '../app/stray-presses.ts'
import { el } from '../kit/dom.ts'
import { plainNumber } from '../kit/format.ts'
import { changeWorld, makeSoup, optionsFor } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { createTextBox } from '../app/text-box.ts'
import { addRuleToggles } from './rule-toggles.ts'

const SIZES = [
  '64×64',
  '256×256',
  '512×512',
  '1024×1024',
  '1920×1080',
  '2048×2048',
  '4096×4096',
  '16384×16384',
  '65536×65536',
]
const OTHER = 'Custom'
const EDGES: Record<string, Edges> = {
  'Wrap (torus)': 'torus',
  Dead: 'dead',
  Unbounded: 'unbounded',
  'Klein bottle': 'klein',
  'Cross-surface': 'cross',
  Sphere: 'sphere',
}
const SYMMETRIES: Record<string, Symmetry> = {
  None: 'none',
  Mirror: 'mirror',
  'Two mirrors': 'mirror4',
  Kaleidoscope: 'mirror8',
  Diagonal: 'diagonal',
  'Half turn': 'rotate2',
  'Quarter turn': 'rotate4',
}

const ENGINE_CHOICES = {
  Automatic: 'auto',
  ...Object.fromEntries(ENGINE_KINDS.map((kind) => [ENGINES[kind].label, kind])),
}

const sizeOf = ({ width, height }: SoupSettings): string => `${width}×${height}`

/** What the drop-downs show. */
function readModel({ settings, style, runs, runner }: Session): Record<string, string> {
  const engine = runner.engineKind.value
  return {
    symmetry: settings.symmetry,
    size: SIZES.includes(sizeOf(settings)) ? sizeOf(settings) : OTHER,
    edges: settings.edges,
    rule: presetFor(settings.rule.name)?.name ?? OTHER,
    palette: style.palette ?? DEFAULT_PALETTE,
    look: lookOf(style),
    engine: runs.choice.value ?? 'auto',
    running: engine ? ENGINES[engine].label : '',
  }
}

/** The Settings panel: everything about a board but its speed and density, in folders. */
export function createPanel(app: App): HTMLElement {
  const { session } = app
  const container = el('div', { className: 'panel' })
  const gui = new GUI({ container, title: 'Settings', closeFolders: true })
  const model = readModel(session)

  const addChoice = <T>(
    folder: GUI,
    name: string,
    label: string,
    options: object,
    act: (value: T) => unknown,
  ): void =>
    void folder
      .add(model, name, options)
      .name(label)
      .onFinishChange((value: T) => app.attempt(() => act(value)))
  const addText = (
    folder: GUI,
    label: string,
    read: (settings: SoupSettings) => string,
    commit: (text: string) => unknown,
  ): HTMLElement => {
    const box = createTextBox(app, { label, commit, read: () => read(session.settings) })
    folder.add({ text: '' }, 'text').name(label).$widget.replaceChildren(box)
    return box
  }
  /** A rule that is typed or toggled gets the user's own density. */
  const withDensity = (rule: string): SoupOptions => ({ rule, density: session.preferences.value.density })
  /** "Custom" leads to the box in which to type one. */
  const typeIn = (box: HTMLElement): void => {
    box.focus()
    update()
  }

  const soup = gui.addFolder('Soup')
  addText(
    soup,
    'Seed',
    ({ seed }) => seed,
    (seed) => makeSoup(app, { seed }),
  )
  addText(
    soup,
    'Patch size',
    ({ patch }) => String(patch || 'whole board'),
    (side) =>
      makeSoup(app, {
        patch: /^(whole.*)?$/.test(side.trim()) ? 0 : parseSetting('patch', plainNumber(side)),
      }),
  )
  addChoice(soup, 'symmetry', 'Symmetry', SYMMETRIES, (symmetry: Symmetry) => makeSoup(app, { symmetry }))

  const board = gui.addFolder('Board')
  const resize = (size: string): Promise<void> =>
    changeWorld(app, parseSetting('size', size.replace(/,(?=\d{3})/g, '')))
  addChoice(board, 'size', 'Size', [...SIZES, OTHER], (size: string) =>
    size === OTHER ? typeIn(sizeBox) : resize(size),
  )
  const sizeBox = addText(board, 'Typed size', sizeOf, resize)
  addChoice(board, 'edges', 'Edges', EDGES, (edges: Edges) => changeWorld(app, { edges }))
  addChoice(board, 'engine', 'Engine', ENGINE_CHOICES, (engine: EngineChoice) =>
    session.dispatch({ type: 'engine', engine }),
  )
  board.add(model, 'running').name('Running on').$widget.querySelector('input')!.readOnly = true

  const rules = gui.addFolder('Rule')
  addChoice(rules, 'rule', 'Preset', [...RULE_PRESETS.map(({ name }) => name), OTHER], (name: string) => {
    const preset = RULE_PRESETS.find((each) => each.name === name)
    if (!preset) return typeIn(ruleBox)
    return changeWorld(app, optionsFor(app, preset))
  })
  const ruleBox = addText(
    rules,
    'Notation',
    (settings) => soupOptions(settings).rule,
    (rule) => changeWorld(app, withDensity(rule)),
  )
  addRuleToggles(rules, session, (toggle) =>
    app.attempt(() => changeWorld(app, ({ rule }) => withDensity(toggle(rule)))),
  )

  const palettes = Object.fromEntries(PALETTE_NAMES.map((name) => [PALETTES[name].label, name]))
  const looks = Object.fromEntries(LOOK_NAMES.map((name) => [LOOKS[name].label, name]))
  const folder = gui.addFolder('Look')
  addChoice(folder, 'look', 'Cells', looks, (look: LookName) => session.present({ look }))
  addChoice(folder, 'palette', 'Palette', palettes, (palette: PaletteName) =>
    session.present({ palette, colours: undefined }),
  )

  const update = (): void => {
    const truth = readModel(session)
    app.followRefusals()
    for (const control of gui.controllersRecursive()) {
      if (model[control.property] === truth[control.property]) continue
      model[control.property] = truth[control.property]
      control.updateDisplay()
    }
  }
  effect(update)
  foldWhenInTheWay(app, gui)
  app.lifetime.addEventListener('abort', () => gui.destroy())
  return container
}

function foldWhenInTheWay(app: App, gui: GUI): void {
  const isOpen = (): boolean => gui.$title.ariaExpanded === 'true'
  let madeRoom = false
  gui.open(!app.isCompact)
  watch(
    () => app.sheets.current,
    () => {
      if (madeRoom) gui.open()
      // Beside a pattern's notes, the board has too little room to spare a corner.
      madeRoom = app.sheets.current === 'about' && isOpen() && !app.isCompact
      if (madeRoom || (app.isCompact && app.sheets.current)) gui.close()
    },
  )
  // On a phone it covers the board, as a menu does.
  closeOnPressOutside(
    app.root,
    [gui.domElement, app.notices.element],
    () => app.isCompact && isOpen(),
    () => gui.close(),
  )
}
