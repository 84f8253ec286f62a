import largerSource from '../../../../shaders/cellwise/larger.frag.glsl?raw'
import liveSource from '../../../../shaders/cellwise/live.frag.glsl?raw'
import scanSource from '../../../../shaders/cellwise/scan.frag.glsl?raw'
import type { LargerRule } from '../../../core/rules/larger.ts'
import { countingFor } from '../../logic/corners.ts'
import type { CellStep, Sheet, Workspace } from './workspace.ts'

const GROUP = 8

export function largerStep(space: Workspace, rule: LargerRule): CellStep {
  const { width, height, edges } = space.storage.grid
  const { stride, margin, corners, phases } = countingFor(rule)
  const part = [width, height].map((side) => Math.ceil((margin + side + rule.range) / stride))
  const [sums, spare] = [0, 1].map(() => space.sheet(part[0] * stride, part[1] * stride, 32))
  const scans = [scanner(space, sums, spare, [1, 0]), scanner(space, spare, sums, [0, 1])]

  const outcomes = new Uint32Array((2 * rule.range + 1) ** 2 + 2)
  const lists = phases.flatMap(({ birth, survival }) => [birth, survival])
  for (const [bit, intervals] of lists.entries()) {
    for (const [low, high] of intervals)
      for (let count = Math.max(0, low); count <= high; count++) outcomes[count] |= 1 << bit
  }
  const markLive = space.pass(liveSource, { STRIDE: stride }, 1)
  const decide = space.pass(largerSource, { STRIDE: stride }, 2 * corners.length)
  const uniforms = {
    u_size: [width, height],
    u_wraps: edges === 'torus',
    u_margin: margin,
    u_part: part,
    u_states: rule.states,
    u_cornerCount: corners.length,
  }
  const data = {
    u_corners: space.list(corners.map(([x, y]) => (x + margin) | ((y + margin) << 16))),
    u_outcomes: space.list(outcomes),
  }
  return (from, into, parity) => {
    markLive(sums, { ...uniforms, u_cells: from })
    for (const scan of scans) scan()
    decide(into, { ...uniforms, ...data, u_cells: from, u_sums: sums, u_phase: parity % phases.length })
  }
}

/** A function that writes the running sums of `values` along an axis. */
function scanner(space: Workspace, values: Sheet, into: Sheet, axis: [number, number]): () => void {
  const length = axis[0] ? values.width : values.height
  const uniforms = { u_values: values, u_axis: axis, u_length: length }
  const spread = space.pass(scanSource, { GROUP }, GROUP)
  if (length <= GROUP) return () => spread(into, { ...uniforms, u_groups: values })

  const size = [values.width, values.height].map((side, i) => (axis[i] ? Math.ceil(side / GROUP) : side))
  const [totals, groups] = [0, 1].map(() => space.sheet(size[0], size[1], 32))
  const addUp = space.pass(scanSource, { GROUP, TOTALS: true }, GROUP)
  const scanTotals = scanner(space, totals, groups, axis)
  return () => {
    addUp(totals, uniforms)
    scanTotals()
    spread(into, { ...uniforms, u_groups: groups })
  }
}
