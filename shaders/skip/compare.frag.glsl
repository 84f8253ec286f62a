// Reads a board and its state one pass ago, and writes 1 for each tile that differs, 0 for the rest.
uniform usampler2DArray u_previous;
uniform ivec2 u_borderStart; // tiles from here on are in the border, or too narrow to hold news back, so they never rest

out vec4 o_changed;

void main() {
  ivec2 tile = ivec2(gl_FragCoord.xy);
  uvec4 difference = uvec4(0u);
  for (int layer = 0; layer < LAYERS * PLANES; layer++) {
    difference |= texelFetch(u_board, ivec3(tile, layer), 0) ^ texelFetch(u_previous, ivec3(tile, layer), 0);
  }
  o_changed = vec4(difference != uvec4(0u) || any(greaterThanEqual(tile, u_borderStart)) ? 1.0 : 0.0);
}
