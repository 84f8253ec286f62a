import GUI, { type Controller } from 'lil-gui'
import type { Edges } from '../../core/grid.ts'
import { PALETTE_NAMES, type PaletteName, PALETTES } from '../../core/palettes.ts'
import { RULE_PRESETS } from '../../core/rule-presets.ts'
import { parseSetting } from '../../core/settings.ts'
import type { Symmetry } from '../../core/soup.ts'
import { soupOptions } from '../../formats/saved/link.ts'
import type { Choice } from '../../player/player.ts'
import { ENGINE_CHOICES, type EngineChoice } from '../../player/state.ts'
import { isDrawing } from '../../core/timeline.ts'
import { makeSoup } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import { el } from '../kit/dom.ts'
import { addRuleToggles } from './rule-toggles.ts'
import { addSpeedControl } from './speed-control.ts'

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

/** The settings as the controls show them. */
function readModel({ player }: App): Record<string, string | number> {
  const { settings, engine } = player.state
  const size = `${settings.width}×${settings.height}`
  return {
    density: Number((settings.density * 100).toPrecision(6)),
    seed: settings.seed,
    patch: settings.patch === 0 ? 'whole board' : String(settings.patch),
    symmetry: settings.symmetry,
    sizePreset: SIZES.includes(size) ? size : OTHER,
    size,
    edges: settings.edges,
    rulePreset: RULE_PRESETS.find(({ rule }) => rule === settings.rule.name)?.name ?? OTHER,
    rule: soupOptions(settings).rule,
    palette: player.state.palette,
    engine: engine.choice,
    running: engine.label,
  }
}

/** The lil-gui panel: speed and density, with everything else folded away. */
export function createPanel(app: App): HTMLElement {
  const { player } = app
  const container = el('div', { className: 'panel' })
  const gui = new GUI({ container, title: 'Settings', closeFolders: true })
  const model = readModel(app)
  const showSpeed = addSpeedControl(app, gui)
  addDensityControl(app, gui.add(model, 'density', 0, 100, 0.1).name('Density %'))

  /** Acts on a control's value once it is chosen or typed. */
  const bind = <T>(control: Controller, label: string, act: (value: T) => unknown): void =>
    void control.name(label).onFinishChange((value: T) => app.attempt(() => act(value)))
  const changeWorld = (choice: Choice): Promise<void> => {
    player.interrupt()
    return player.changeWorld(choice)
  }
  const resize = (size: string): unknown => size !== OTHER && changeWorld(parseSetting('size', size))

  const soup = gui.addFolder('Soup')
  bind(soup.add(model, 'seed'), 'Seed', (seed: string) => makeSoup(app, { seed }))
  bind(soup.add(model, 'patch'), 'Patch size', (side: string) =>
    makeSoup(app, { patch: /^(whole.*)?$/.test(side.trim()) ? 0 : parseSetting('patch', side) }),
  )
  // These are replaced far more often than edited.
  for (const input of soup.domElement.querySelectorAll('input')) input.onfocus = () => input.select()
  bind(soup.add(model, 'symmetry', SYMMETRIES), 'Symmetry', (symmetry: Symmetry) =>
    makeSoup(app, { symmetry }),
  )

  const board = gui.addFolder('Board')
  bind(board.add(model, 'sizePreset', [...SIZES, OTHER]), 'Size', resize)
  bind(board.add(model, 'size'), 'Typed size', resize)
  bind(board.add(model, 'edges', EDGES), 'Edges', (edges: Edges) => changeWorld({ edges }))
  bind(board.add(model, 'engine', ENGINE_CHOICES), 'Engine', (choice: EngineChoice) =>
    player.setEngine(choice),
  )
  board.add(model, 'running').name('Running on').$widget.querySelector('input')!.readOnly = true

  const rules = gui.addFolder('Rule')
  bind(
    rules.add(model, 'rulePreset', [...RULE_PRESETS.map(({ name }) => name), OTHER]),
    'Preset',
    (name: string) => {
      const preset = RULE_PRESETS.find((each) => each.name === name)
      return (
        preset &&
        changeWorld(
          isDrawing(player.state.timeline)
            ? { rule: preset.rule }
            : { rule: preset.rule, density: preset.density },
        )
      )
    },
  )
  bind(rules.add(model, 'rule'), 'Notation', (rule: string) => changeWorld({ rule }))
  const showRule = addRuleToggles(rules, (choice) => app.attempt(() => changeWorld(choice)))

  const palettes = Object.fromEntries(PALETTE_NAMES.map((name) => [PALETTES[name].label, name]))
  bind(gui.addFolder('Look').add(model, 'palette', palettes), 'Palette', (name: PaletteName) => {
    player.setPalette(name)
  })

  // This runs every frame, so a control is touched only when it is out of date and not in the user's hands.
  let shownSpeed = ''
  const update = (): void => {
    const truth = readModel(app)
    for (const control of gui.controllersRecursive()) {
      const { property, domElement } = control
      if (
        model[property] === truth[property] ||
        domElement.querySelector('.lil-slider.lil-active, input:focus')
      )
        continue
      model[property] = truth[property]
      control.updateDisplay()
    }
    const speed = `${player.state.speed} ${truth.edges} ${truth.rule}`
    if (speed !== shownSpeed) showSpeed()
    shownSpeed = speed
    showRule(player.state.settings.rule)
  }
  for (const signal of [player.changed, app.refused]) signal.listen(update)
  update()
  gui.open(!app.isNarrow)
  // Beside a pattern's notes, the board has too little room to spare a corner.
  let madeRoom = false
  app.sheets.changed.listen(() => {
    if (madeRoom) gui.open()
    madeRoom = app.sheets.current === 'about' && gui.$title.ariaExpanded === 'true'
    if (madeRoom) gui.close()
  })
  // On a phone, an open panel would cover the sheet, and all of the board that the sheet leaves.
  const giveWay = (): void => {
    if (app.isNarrow && app.sheets.current) gui.close()
  }
  app.sheets.changed.listen(giveWay)
  app.sheets.element.addEventListener('click', giveWay)
  app.lifetime.addEventListener('abort', () => gui.destroy())
  return container
}

/** The soup is reseeded live while the slider is dragged, and the whole drag is one step to undo. */
function addDensityControl(app: App, control: Controller): void {
  let dragging = false
  const reseed = app.latest(async ({ density, continues }: { density: number; continues: boolean }) => {
    await makeSoup(app, { density }, continues)
    await app.player.drawn()
  })
  control.onChange((percent: number) => {
    reseed({ density: Number((percent / 100).toPrecision(6)), continues: dragging })
    dragging = true
  })
  control.onFinishChange(() => (dragging = false))
}
