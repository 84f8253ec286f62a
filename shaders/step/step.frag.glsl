// Reads a board, and writes each tile as it will be some generations later.
//
// Each bit of a word is a cell, so one bitwise gate works on 32 cells. Where the reference engine looks a cell's
// nine neighbours up in a table, this adds them with gates: first each row of three into a two-bit sum, which
// serves the rows above and below as well, then the three sums into a count. A last few gates apply the rule.
// src/engines/gpu/kernel.ts writes those gates for the rule and the kernel's shape, in place of KERNEL.

uniform int u_generations; // a uniform, so that drivers leave the loop rolled

uniform bool u_isOdd; // the generation that is read, for a rule whose background alternates
layout(location = 0) out uvec4 o_layers[TARGETS];

ivec2 tile;
uint isOdd; // all ones or all zeros

#if defined(FOLDED)

// A torus whose last word or tile is partial, closed up as it is read: see `edgeMethod` in src/engines/gpu/storage.ts.
uvec4 stored(int dx, int dy, int layer) {
  ivec2 place = ivec2(tile.x + dx, (tile.y + dy) * LAYERS + (layer & (LAYERS - 1)));
  ivec2 size = ivec2(u_tiles.x, u_size.y >> 2);
  place += size * (ivec2(lessThan(place, ivec2(0))) - ivec2(greaterThanEqual(place, size)));
  return fetchQuad(place.x, place.y, layer >> LAYER_BITS);
}

// The last word is moved up against the first, and is filled out from it. SwiftShader multiplies faster than it shifts.
uvec4 fetch(int dx, int dy, int layer) {
  int spare = -u_size.x & 31;
  uint inside = lowBits(u_size.x - tile.x * 32);
  uvec4 words = stored(dx, dy, layer);
  if (dx < 0) return words * (tile.x == 0 ? 1u << uint(spare) : 1u);
  return dx > 0 ? words : (words & inside) | stored(1, dy, layer) * (inside + 1u);
}

#else

// A layer of the tile at an offset from this one. The texture wraps.
uvec4 fetch(int dx, int dy, int layer) {
  ivec2 place = tile + ivec2(dx, dy);
  place += u_tiles * (ivec2(lessThan(place, ivec2(0))) - ivec2(greaterThanEqual(place, u_tiles)));
  return texelFetch(u_board, ivec3(place, layer), 0);
}

#endif

// For dead edges: which of the 32 cells from `dx` across this tile, and whether the row `dy` down it, are on the board.
uint columnsOnBoard(int dx) {
  int left = tile.x * COLUMNS * 32 + dx;
  return spanMask(-left, u_size.x - left);
}

uint rowOnBoard(int dy) {
  int y = tile.y * TILE_ROWS + dy;
  return y >= 0 && y < u_size.y ? ~0u : 0u;
}

void main() {
  tile = ivec2(gl_FragCoord.xy);
  isOdd = u_isOdd ? ~0u : 0u;
  KERNEL
}
