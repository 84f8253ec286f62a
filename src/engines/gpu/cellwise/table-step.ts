import tableSource from '../../../../shaders/cellwise/table.frag.glsl?raw'
import { borderPlaces, wrap } from '../../../core/grid.ts'
import type { TableRule } from '../../../core/rules/table.ts'
import type { CellStep, Workspace } from './workspace.ts'

export function tableStep(space: Workspace, { tree }: TableRule): CellStep {
  const { grid } = space.storage
  const border = borderPlaces(grid).map(([x, y]) => {
    const source = wrap(grid, x, y)
    return source ? source[0] | (source[1] << 16) : -1
  })
  const draw = space.pass(tableSource, { ORDER: tree.order.join() }, 2 * tree.order.length)
  const uniforms = {
    u_size: [grid.width, grid.height],
    u_tree: space.list(tree.nodes),
    u_root: tree.root,
    u_border: space.list(border),
  }
  return (from, into) => draw(into, { ...uniforms, u_cells: from })
}
