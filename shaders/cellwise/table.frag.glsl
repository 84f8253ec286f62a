// One generation of a rule table: a walk down its decision tree, as src/core/rules/table.ts describes it.
uniform usampler2D u_cells;
uniform ivec2 u_size;
uniform usampler2D u_tree;
uniform int u_root;
uniform usampler2D u_border; // for each place just outside the board, the cell that stands there, or all ones

out uint o_state;

const int CELLS[] = int[](ORDER);

uint stateAt(ivec2 cell) {
  bvec2 outside = notEqual(cell, clamp(cell, ivec2(0), u_size - 1));
  if (any(outside)) {
    // The rows above and below come first, each with its corners, and then the columns to the left and right.
    int span = u_size.x + 2;
    int place = outside.y ? (cell.y < 0 ? 0 : span) + cell.x + 1 : 2 * span + (cell.x < 0 ? 0 : u_size.y) + cell.y;
    uint source = numberAt(u_border, place);
    if (source == ~0u) return 0u;
    cell = ivec2(source & 0xffffu, source >> 16);
  }
  return texelFetch(u_cells, cell, 0).r;
}

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) - 1;
  uint node = uint(u_root);
  for (int i = 0; i < CELLS.length(); i++)
    node = numberAt(u_tree, int(node + stateAt(corner + ivec2(CELLS[i] % 3, CELLS[i] / 3))));
  o_state = node;
}
