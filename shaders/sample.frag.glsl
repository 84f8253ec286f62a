// Reads a board, and writes one RGBA8 texel for each block of u_side cells a side, as src/core/sample.ts describes.
uniform ivec2 u_firstBlock;
uniform int u_side;
uniform int u_quadStep; // only one quad in this many is read
uniform int u_states;

out vec4 o_sample;

#if defined(SINGLE_CELLS)

void main() {
  ivec2 cell = u_firstBlock + ivec2(gl_FragCoord.xy);
  uint bit = 1u << uint(cell.x & 31);
  int planes = 0;
  for (int plane = 0; plane < PLANES; plane++) {
    uvec4 quad = fetchQuad(cell.x >> 5, cell.y >> 2, plane);
    uvec2 pair = (cell.y & 2) == 0 ? quad.xy : quad.zw;
    if ((((cell.y & 1) == 0 ? pair.x : pair.y) & bit) != 0u) planes |= 1 << plane;
  }
  float dying = planes < 2 ? 0.0 : 1.0 + floor(254.0 * float((planes >> 1) - 1) / float(u_states - 2));
  o_sample = planes == 0 ? vec4(0.0) : vec4(1.0, 1.0, dying / 255.0, 0.0);
}

#else

void main() {
  ivec2 first = (u_firstBlock + ivec2(gl_FragCoord.xy)) * u_side;
  ivec2 end = min(first + u_side, u_size);
  uvec4 counts = uvec4(0u);
  uint signature = 0u;
  for (int column = first.x >> 5; column * 32 < end.x; column++) {
    uint inside = spanMask(first.x - column * 32, end.x - column * 32);
    for (int quad = first.y >> 2; quad * 4 < end.y; quad += u_quadStep) {
      uvec4 cells = occupiedQuad(column, quad) & rowsMask(quad, first.y, end.y) & inside;
      cells >>= uint(first.x & 31);
      counts += popcount(cells);
      uint place = uint(2 * (4099 * column + quad) + 1) * 0x2c1b3c6du;
      signature += place * total(cells * uvec4(0x9e3779b9u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu));
    }
  }
  float count = float(total(counts)) * float(u_quadStep);
  float coverage = ceil(255.0 * sqrt(count) / float(u_side));
  o_sample = count == 0.0 ? vec4(0.0) : vec4(coverage, max(1.0, float(signature >> 24)), 0.0, 0.0) / 255.0;
}

#endif
