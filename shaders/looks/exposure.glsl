// Long exposure: light gathers wherever cells are changing, so gliders are streaks. It keeps heat, and that light.
vec2 remember(vec2 kept, Block block) {
  if (!block.changed) return kept;
  // The light stays below the heat, so that it has all gone when that has.
  return vec2(1.0, mix(kept.y, 1.0, (kept.y < 0.3 ? 0.5 : 0.04) * block.cover * block.fire));
}

vec4 colourOf(vec2 kept, Block block) {
  float light = kept.y * kept.y;
  vec4 ground = vec4(ramp(u_fade, u_trail, u_active, light), 1.0) * min(0.98, 1.5 * kept.y);
  block.cover *= mix(0.6, 1.0, kept.x);
  return cellsOver(ground, ramp(u_ash, u_trail, u_active, pow(kept.x, 24.0) * block.fire), block);
}
