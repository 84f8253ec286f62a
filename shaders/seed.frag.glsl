// Reads nothing, and writes a soup to a board. It makes the same words as src/core/soup.ts.
uniform ivec2 u_key;
uniform int u_threshold;
uniform int u_firstBit; // the threshold's lowest set bit, below which no comparison can matter
uniform ivec4 u_part;    // the cells to fill, as a RandomPart: rows, length, last length, and 1 for a triangle

uint rowMask(int column, int y) {
  int length = y < u_part.x ? (u_part.w == 1 ? y + 1 : u_part.y) : y == u_part.x ? u_part.z : 0;
  return lowBits(length - column * 32);
}

uvec4 scramble(uvec4 x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

uvec4 quadAt(int column, int quad, int plane) {
  uvec4 rows = uvec4(quad * 4 + ivec4(0, 1, 2, 3));
  uvec4 place = scramble(scramble(((rows << 16) | uint(column)) ^ uint(u_key.x)) + uint(u_key.y));
  uvec4 below = uvec4(0u);
  for (int bit = u_firstBit; bit < DENSITY_BITS; bit++) {
    uvec4 random = scramble(place + uint(bit) * 0x9e3779b9u);
    below = (u_threshold & (1 << bit)) != 0 ? below | random : below & random;
  }
  if (u_threshold == 1 << DENSITY_BITS) below = uvec4(~0u);
  int y = quad * 4;
  uvec4 filled = uvec4(rowMask(column, y), rowMask(column, y + 1), rowMask(column, y + 2), rowMask(column, y + 3));
  return plane == 0 ? below & filled : uvec4(0u);
}
