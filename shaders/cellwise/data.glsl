// A list of numbers in a texture, DATA_WIDTH to a row.
uint numberAt(usampler2D list, int index) {
  return texelFetch(list, ivec2(index & (DATA_WIDTH - 1), index / DATA_WIDTH), 0).r;
}
