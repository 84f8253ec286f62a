// Reads a board and its state one pass ago. Writes, for each tile, whether it differs within REACH cells of its left,
// right, top and bottom sides.
uniform usampler2DArray u_previous;
uniform ivec2 u_borderStart; // tiles from here on are in the border, or too narrow to hold news back, so they never rest

out vec4 o_changed;

void main() {
  ivec2 tile = ivec2(gl_FragCoord.xy);
  uvec4 sides = any(greaterThanEqual(tile, u_borderStart)) ? uvec4(1u) : uvec4(0u);
  for (int layer = 0; layer < COLUMNS * PLANES * LAYERS; layer++) {
    uvec4 rows = texelFetch(u_board, ivec3(tile, layer), 0) ^ texelFetch(u_previous, ivec3(tile, layer), 0);
    uint cells = rows.x | rows.y | rows.z | rows.w;
    int left = 32 * (layer / (PLANES * LAYERS));
    int top = 4 * (layer & (LAYERS - 1));
    sides |= cells & uvec4(
      lowBits(REACH - left),
      ~lowBits(32 * COLUMNS - REACH - left),
      top < REACH ? ~0u : 0u,
      top >= TILE_ROWS - REACH ? ~0u : 0u
    );
  }
  o_changed = vec4(notEqual(sides, uvec4(0u)));
}
