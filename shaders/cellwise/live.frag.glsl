// Writes 1 for each live cell of a board and of a margin around it. With a STRIDE of 2, even and odd columns go to the
// left and right halves, and rows likewise, so that the running sums of one kind never mix with another's.
uniform usampler2D u_cells;
uniform ivec2 u_size;
uniform bool u_wraps;
uniform int u_margin;
uniform ivec2 u_part; // the size of this texture, over the stride

out uint o_live;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  ivec2 cell = (STRIDE == 1 ? texel : (texel % u_part) * STRIDE + texel / u_part) - u_margin;
  // A board is at least twice the range, so what lies further out than one lap is never counted.
  if (u_wraps) cell += u_size * (ivec2(lessThan(cell, ivec2(0))) - ivec2(greaterThanEqual(cell, u_size)));
  o_live = uint(cell == clamp(cell, ivec2(0), u_size - 1) && texelFetch(u_cells, cell, 0).r == 1u);
}
