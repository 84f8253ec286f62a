// Embers: what changes is bright and leaves a trail, and what has settled is dim. It keeps heat, and the trail.
// src/formats/images/embers.ts is the same look on the CPU.
vec2 remember(vec2 kept, Block block) {
  return block.changed ? vec2(1.0, max(kept.y, block.cover)) : kept;
}

vec4 colourOf(vec2 kept, Block block) {
  float trail = kept.y * kept.y;
  vec4 ground = vec4(mix(u_fade, u_trail, trail * trail * trail), 1.0) * 0.62 * kept.y;
  return cellsOver(ground, ramp(u_ash, u_trail, u_active, kept.x * kept.x * block.fire), block);
}
