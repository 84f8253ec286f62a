// Reads a board, and writes each cell's state to a texel of its own.
out uint o_state;

void main() {
  int planes = planesAt(ivec2(gl_FragCoord.xy));
  o_state = uint(planes < 2 ? planes : (planes >> 1) + 1);
}
