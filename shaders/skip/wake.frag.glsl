// Reads where tiles changed, and writes 1 for each tile within REACH cells of a change, 0 for the rest.
// The same goes to the depth buffer, where the early depth test keeps the step kernel off the sleeping tiles.
uniform sampler2D u_changed;

out vec4 o_awake;

const int REACH_TILES = (REACH + TILE_ROWS - 1) / TILE_ROWS;

void main() {
  float awake = 0.0;
  for (int dy = -REACH_TILES; dy <= REACH_TILES; dy++) {
    for (int dx = -1; dx <= 1; dx++) {
      vec4 sides = texture(u_changed, (gl_FragCoord.xy + vec2(dx, dy)) / vec2(u_tiles));
      float across = dx < 0 ? sides.y : dx > 0 ? sides.x : 1.0;
      // No tile is taller than twice the reach, so every change is near its top or its bottom.
      float down = dy < 0 ? sides.w : dy > 0 ? sides.z : max(sides.z, sides.w);
      awake = max(awake, across * down);
    }
  }
  o_awake = vec4(awake);
  gl_FragDepth = awake;
}
