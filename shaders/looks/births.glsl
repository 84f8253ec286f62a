// Births and deaths: cells just born are bright, survivors are dim, and the dead leave a mark. It keeps both events.
vec2 remember(vec2 kept, Block block) {
  return vec2(block.cover > block.before ? 1.0 : 0.0, block.cover < block.before ? block.before : kept.y * 0.5);
}

vec4 colourOf(vec2 kept, Block block) {
  return cellsOver(vec4(u_trail, 1.0) * 0.8 * kept.y * block.fire, ramp(u_ash, u_trail, u_active, kept.x * block.fire), block);
}
