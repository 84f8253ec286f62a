// The look of a board that has a twin. The board steps back into its own dim colours, and the cells that differ shine,
// with a fading stain where they have lately been. It keeps the stain, and the board's heat.
uniform vec3 u_twin;
uniform vec3 u_twinCore;

vec2 remember(vec2 kept, Block block) {
  return vec2(max(kept.x, min(1.0, 1.3 * block.differs)), block.changed ? 1.0 : kept.y);
}

vec4 colourOf(vec2 kept, Block block) {
  vec4 stain = vec4(u_twin * mix(0.55, 1.0, kept.x), 1.0) * 0.34 * kept.x * kept.x;
  block.cover *= mix(0.5, 0.72, kept.y);
  vec4 board = cellsOver(stain, mix(u_ash, u_trail, 0.75 * kept.y * kept.y * block.fire), block);
  return mix(board, vec4(mix(u_twin, u_twinCore, block.differs * block.differs), 1.0), block.differs);
}
