// Age: a cell is born bright, and darkens for as long as it lives. It keeps youth.
vec2 remember(vec2 kept, Block block) {
  bool isYoung = u_far > 0.0 ? block.changed : block.changed && block.cover > block.before;
  return vec2(isYoung ? 1.0 : kept.x, 0.0);
}

vec4 colourOf(vec2 kept, Block block) {
  // Most cells die within a few generations, so those take up half of the colours.
  float youth = mix(kept.x, pow(kept.x, 24.0), 0.5) * block.fire;
  vec3 old = ramp(u_ash, mix(u_fade, u_trail, 0.45), u_trail, min(1.0, youth / 0.6));
  return cellsOver(vec4(0.0), mix(old, u_active, max(0.0, youth - 0.6) / 0.4), block);
}
