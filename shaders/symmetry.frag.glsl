// Reads the random part of a soup from a board's top-left corner, and writes the whole soup in its place on another.
uniform ivec2 u_soupCorner;
uniform ivec2 u_soupSize;
uniform ivec2 u_filled;     // the bounding box of the random part
uniform int u_orientations; // a bit for each image that the soup is made of

uvec4 quadAt(int column, int quad, int plane) {
  ivec2 corner = ivec2(column * 32, quad * 4) - u_soupCorner;
  uvec4 words = uvec4(0u);
  for (int orientation = 0; plane == 0 && u_orientations >> orientation != 0; orientation++) {
    if ((u_orientations >> orientation & 1) != 0) words |= imageQuad(u_soupSize, u_filled, orientation, corner, 0);
  }
  return words;
}
