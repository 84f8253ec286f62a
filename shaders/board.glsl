// How a board is packed, for every pass that reads or writes one.
//
// A board is an RGBA32UI array texture. A texel is a "quad": four rows of 32 cells, a row to a channel, with the
// bit order and planes of src/core/bitmap.ts. The texels at one place in LAYERS layers stack into a tile, which
// is what one fragment steps. Each further plane takes LAYERS more layers. A wide tile has a second column of
// words, which takes as many again.

const int LAYERS = 1 << LAYER_BITS;
const int TILE_ROWS = 4 * LAYERS;
const int COLUMNS = 1 << COLUMN_BITS;

uniform usampler2DArray u_board;
uniform ivec2 u_size;  // of the board, in cells
uniform ivec2 u_tiles; // of the texture, which may be larger

uvec4 fetchQuad(int column, int quad, int plane) {
  int layer = ((column & (COLUMNS - 1)) * PLANES + plane) * LAYERS + (quad & (LAYERS - 1));
  return texelFetch(u_board, ivec3(column >> COLUMN_BITS, quad >> LAYER_BITS, layer), 0);
}

// A cell's bit from each plane.
int planesAt(ivec2 cell) {
  uint bit = 1u << uint(cell.x & 31);
  int planes = 0;
  for (int plane = 0; plane < PLANES; plane++) {
    uvec4 quad = fetchQuad(cell.x >> 5, cell.y >> 2, plane);
    uvec2 pair = (cell.y & 2) == 0 ? quad.xy : quad.zw;
    if ((((cell.y & 1) == 0 ? pair.x : pair.y) & bit) != 0u) planes |= 1 << plane;
  }
  return planes;
}

// The cells of a quad that are live or dying.
uvec4 occupiedQuad(int column, int quad) {
  uvec4 cells = fetchQuad(column, quad, 0);
  for (int plane = 1; plane < PLANES; plane++) cells |= fetchQuad(column, quad, plane);
  return cells;
}

uint lowBits(int count) {
  return count >= 32 ? ~0u : (1u << uint(max(count, 0))) - 1u;
}

// The bits from `from` up to, not including, `to`. Both may lie outside the word.
uint spanMask(int from, int to) {
  return lowBits(to) & ~lowBits(from);
}

// All ones in the channels of a quad whose rows lie from `from` up to, not including, `to`.
uvec4 rowsMask(int quad, int from, int to) {
  ivec4 rows = quad * 4 + ivec4(0, 1, 2, 3);
  return uvec4(-(clamp(rows - from + 1, 0, 1) & clamp(to - rows, 0, 1)));
}

uvec4 popcount(uvec4 words) {
  words -= (words >> 1) & 0x55555555u;
  words = (words & 0x33333333u) + ((words >> 2) & 0x33333333u);
  return (((words + (words >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
}

uint total(uvec4 counts) {
  return counts.x + counts.y + counts.z + counts.w;
}
