// Plain: the cells alone, in one colour. It keeps nothing.
vec2 remember(vec2 kept, Block block) {
  return vec2(1.0, 0.0);
}

vec4 colourOf(vec2 kept, Block block) {
  return cellsOver(vec4(0.0), u_active, block);
}
