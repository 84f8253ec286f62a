// Reads a rectangle at a board's top-left corner as it looks when mirrored or turned. An orientation is three flags:
// x and y change places first, and then each may run backwards.
const int FLIP_X = 1, FLIP_Y = 2, TRANSPOSE = 4;

// A quad of a rectangle of `size`, with dead cells beyond it.
uvec4 quadWithin(ivec2 size, int column, int quad, int plane) {
  ivec2 nearest = clamp(ivec2(column, quad), ivec2(0), (size - 1) >> ivec2(5, 2));
  uint columns = column < 0 ? 0u : lowBits(size.x - column * 32);
  return fetchQuad(nearest.x, nearest.y, plane) & rowsMask(quad, 0, size.y) & columns;
}

// Four rows of 32 cells from any corner.
uvec4 rowsAt(ivec2 size, ivec2 corner, int plane) {
  uint shift = uint(corner.x & 31);
  uvec4 rows[2];
  for (int i = 0; i < 2; i++) {
    uvec4 west = quadWithin(size, corner.x >> 5, (corner.y >> 2) + i, plane);
    uvec4 east = quadWithin(size, (corner.x >> 5) + 1, (corner.y >> 2) + i, plane);
    rows[i] = (west >> shift) | ((east + east) << (31u - shift));
  }
  uvec4 upper = (corner.y & 2) == 0 ? rows[0] : uvec4(rows[0].zw, rows[1].xy);
  return (corner.y & 1) == 0 ? upper : uvec4(upper.yzw, (corner.y & 2) == 0 ? rows[1].x : rows[1].z);
}

uvec4 reversed(uvec4 words) {
  words = ((words >> 1) & 0x55555555u) | ((words & 0x55555555u) << 1);
  words = ((words >> 2) & 0x33333333u) | ((words & 0x33333333u) << 2);
  words = ((words >> 4) & 0x0f0f0f0fu) | ((words & 0x0f0f0f0fu) << 4);
  words = ((words >> 8) & 0x00ff00ffu) | ((words & 0x00ff00ffu) << 8);
  return (words >> 16) | (words << 16);
}

// The quad at `corner` of the image of a rectangle of `size`. Only the part of it within `filled` has any cells.
uvec4 imageQuad(ivec2 size, ivec2 filled, int orientation, ivec2 corner, int plane) {
  bool transposes = (orientation & TRANSPOSE) != 0;
  bvec2 flips = notEqual(ivec2(orientation) & ivec2(FLIP_X, FLIP_Y), ivec2(0));
  ivec2 extent = transposes ? ivec2(4, 32) : ivec2(32, 4);
  ivec2 source = transposes ? corner.yx : corner;
  source += ivec2(flips) * (size - extent - 2 * source);
  if (any(greaterThanEqual(source, filled)) || any(lessThanEqual(source + extent, ivec2(0)))) return uvec4(0u);

  uvec4 words = uvec4(0u);
#if defined(TRANSPOSES)
  for (int y = 0; y < extent.y; y += 4) {
    uvec4 rows = rowsAt(filled, source + ivec2(0, y), plane);
    // The first four cells of each row, as a column.
    const uvec4 CELL = uvec4(1u, 2u, 4u, 8u);
    uvec4 columns = (rows.x & CELL) + (rows.y & CELL) * 2u + (rows.z & CELL) * 4u + (rows.w & CELL) * 8u;
    words |= transposes ? (columns >> uvec4(0u, 1u, 2u, 3u)) << uint(y) : rows;
  }
  if (transposes) flips = flips.yx;
#else
  words = rowsAt(filled, source, plane);
#endif
  if (flips.x) words = reversed(words);
  return flips.y ? words.wzyx : words;
}
