// Copies a board, with some cells put in state 1. Each tile has a linked list of those that lie in it.
uniform sampler2D u_heads;       // the number of a tile's first entry, in three bytes, or 0
uniform usampler2DArray u_cells; // x, y, and the number of the next entry

layout(location = 0) out uvec4 o_layers[TARGETS];
uniform int u_firstLayer;

void main() {
  ivec2 tile = ivec2(gl_FragCoord.xy);
  uvec4 quads[TARGETS];
  for (int i = 0; i < TARGETS; i++) quads[i] = texelFetch(u_board, ivec3(tile, u_firstLayer + i), 0);
  ivec4 head = ivec4(texelFetch(u_heads, tile, 0) * 255.0 + 0.5);
  for (int entry = head.x | head.y << 8 | head.z << 16; entry != 0;) {
    ivec4 cell = ivec4(texelFetch(u_cells, ivec3(entry % LIST_WIDTH, entry / LIST_WIDTH, 0), 0));
    uvec4 bit = uvec4(equal(ivec4(cell.y & 3), ivec4(0, 1, 2, 3))) << uint(cell.x & 31);
    int first = (cell.x >> 5 & (COLUMNS - 1)) * PLANES * LAYERS + (cell.y >> 2 & (LAYERS - 1));
    for (int i = 0; i < TARGETS; i++) {
      int offset = u_firstLayer + i - first;
      if (offset == 0) quads[i] |= bit;
      else if (offset > 0 && offset < PLANES * LAYERS && (offset & (LAYERS - 1)) == 0) quads[i] &= ~bit;
    }
    entry = cell.z;
  }
  STORE_QUADS
}
