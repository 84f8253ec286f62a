// The way back from unpack.frag.glsl.
uniform usampler2D u_cells;

uint wordAt(int column, int y, int plane) {
  uint word = 0u;
  for (int i = y < u_size.y ? min(32, u_size.x - 32 * column) - 1 : -1; i >= 0; i--) {
    uint state = texelFetch(u_cells, ivec2(32 * column + i, y), 0).r;
    word += word + (((state < 2u ? state : 2u * state - 2u) >> plane) & 1u);
  }
  return word;
}

uvec4 quadAt(int column, int quad, int plane) {
  int y = 4 * quad;
  return uvec4(wordAt(column, y, plane), wordAt(column, y + 1, plane), wordAt(column, y + 2, plane), wordAt(column, y + 3, plane));
}
