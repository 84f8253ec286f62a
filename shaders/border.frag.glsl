// Reads a board, and writes the tiles of its border: the gap between the board's far edges and the texture's.
// The texture wraps, so the last 32 cells of the gap lie before the board's near edges. Images of the board tile the
// plane, as `wrap` in src/core/grid.ts has it for the nearest cells, and the gap shows that tiling. So one step kernel
// serves every size and kind of edge.
uniform int u_shift;

// How many boards along each place is. GLSL defines no result for dividing a negative number.
int lapOf(int place, int side) {
  return (place + 64 * side) / side - 64;
}

int orientationOf(ivec2 laps) {
  ivec2 odd = laps & 1;
#if defined(KLEIN)
  return odd.ACROSS * ivec2(FLIP_X, FLIP_Y).AXIS;
#elif defined(CROSS)
  return odd.y * FLIP_X + odd.x * FLIP_Y;
#elif defined(SPHERE)
  return odd.y * FLIP_X + odd.x * FLIP_Y + (odd.x ^ odd.y) * TRANSPOSE;
#else
  return 0;
#endif
}

uvec4 quadAt(int column, int quad, int plane) {
  const ivec2 LAST = ivec2(31, 3);
  ivec2 span = u_tiles * ivec2(32, TILE_ROWS);
  ivec2 first = ivec2(column * 32, quad * 4);
  first -= span * ivec2(greaterThanEqual(first, span - 32));
  uvec4 words = uvec4(0u);
  ivec2 laps;
  for (laps.ACROSS = lapOf(first.ACROSS, u_size.ACROSS); laps.ACROSS * u_size.ACROSS <= first.ACROSS + LAST.ACROSS; laps.ACROSS++) {
    ivec2 place = first;
#if defined(TORUS)
    place.AXIS += (laps.ACROSS + 128) * u_shift + 128 * (u_size.AXIS - u_shift);
#else
    place.AXIS += (laps.ACROSS & 1) * u_shift;
#endif
    for (laps.AXIS = lapOf(place.AXIS, u_size.AXIS); laps.AXIS * u_size.AXIS <= place.AXIS + LAST.AXIS; laps.AXIS++) {
      words |= imageQuad(u_size, u_size, orientationOf(laps), place - laps * u_size, plane);
    }
  }
  return words;
}
