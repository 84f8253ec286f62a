// One generation of a Larger than Life rule. A cell's count is a few of the board's running sums, added and taken away:
// see src/engines/logic/corners.ts.
uniform usampler2D u_cells;
uniform usampler2D u_sums; // laid out as live.frag.glsl says
uniform ivec2 u_part;
uniform usampler2D u_corners; // in pairs, one to add and one to take away, as offsets from the margin's corner
uniform int u_cornerCount;
uniform usampler2D u_outcomes; // by count: for each phase, a bit for birth and then one for survival
uniform int u_phase; // 1 in odd generations, if the background alternates
uniform int u_states;

out uint o_state;

uint sumAt(ivec2 cell, int corner) {
  uint offset = numberAt(u_corners, corner);
  cell += ivec2(offset & 0xffffu, offset >> 16);
  return texelFetch(u_sums, STRIDE == 1 ? cell : cell / STRIDE + (cell % STRIDE) * u_part, 0).r;
}

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  uint count = 0u;
  for (int i = 0; i < u_cornerCount; i += 2) count += sumAt(cell, i) - sumAt(cell, i + 1);
  uint state = texelFetch(u_cells, cell, 0).r;
  bool lives = state < 2u && ((numberAt(u_outcomes, int(count)) >> (int(state) + 2 * u_phase)) & 1u) == 1u;
  o_state = lives ? 1u : state == 0u || int(state) + 1 == u_states ? 0u : state + 1u;
}
