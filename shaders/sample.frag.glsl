// Reads a board, and writes one RGBA8 texel for each block of u_side cells a side, as src/core/sample.ts describes.
uniform ivec2 u_firstBlock;
uniform int u_side;
uniform int u_quadStep; // only one quad in this many is read
uniform int u_states;

out vec4 o_sample;

// For a cell's bit from each plane.
float shadeOf(int planes) {
#if defined(SHADED)
  if (planes >= 2) return float(1 + 254 * ((planes >> 1) - 1) / (u_states - 2));
#endif
  return 0.0;
}

#if defined(SINGLE_CELLS)

void main() {
  int planes = planesAt(u_firstBlock + ivec2(gl_FragCoord.xy));
  o_sample = planes == 0 ? vec4(0.0) : vec4(1.0, 1.0, shadeOf(planes) / 255.0, 0.0);
}

#else

// The planes of the lowest state among some cells. From the highest plane down, it keeps those that lack it, if any do.
int lowestOf(uvec4 cells, int column, int quad) {
  int planes = 0;
  for (int plane = PLANES - 1; plane >= 0; plane--) {
    uvec4 lacking = cells & ~fetchQuad(column, quad, plane);
    if (lacking == uvec4(0u)) planes |= 1 << plane;
    else cells = lacking;
  }
  return planes;
}

void main() {
  int lowest = 1 << PLANES;
  ivec2 first = (u_firstBlock + ivec2(gl_FragCoord.xy)) * u_side;
  ivec2 end = min(first + u_side, u_size);
  uvec4 counts = uvec4(0u);
  uint signature = 0u;
  for (int column = first.x >> 5; column * 32 < end.x; column++) {
    uint inside = spanMask(first.x - column * 32, end.x - column * 32);
    for (int quad = first.y >> 2; quad * 4 < end.y; quad += u_quadStep) {
      uvec4 cells = occupiedQuad(column, quad) & rowsMask(quad, first.y, end.y) & inside;
#if defined(SHADED)
      if (cells != uvec4(0u)) lowest = min(lowest, lowestOf(cells, column, quad));
#endif
      cells >>= uint(first.x & 31);
      counts += popcount(cells);
      uint place = uint(2 * (4099 * column + quad) + 1) * 0x2c1b3c6du;
      signature += place * total(cells * uvec4(0x9e3779b9u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu));
    }
  }
  float count = float(total(counts)) * float(u_quadStep);
  float coverage = ceil(255.0 * sqrt(count) / float(u_side));
  o_sample = count == 0.0 ? vec4(0.0) : vec4(coverage, max(1.0, float(signature >> 24)), shadeOf(lowest), 0.0) / 255.0;
}

#endif
