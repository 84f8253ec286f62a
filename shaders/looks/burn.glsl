// The burn map: each place has the colour of the time at which it last changed. It keeps heat, and that time, which
// never fades. What the picture has not seen for itself comes from a map of the whole run: see src/core/burn.ts.
uniform sampler2D u_times; // four blocks to a texel
uniform vec3 u_toTimes;    // the offset and scale from this picture's blocks to the map's
uniform vec2 u_timesSize;
uniform vec2 u_burnScale;  // the times at its two ends. It ends at the present

float mappedAt(vec2 block) {
  vec2 place = floor(u_toTimes.xy + block * u_toTimes.z);
  if (!within(place, u_timesSize)) return 0.0;
  vec4 four = texelFetch(u_times, ivec2(place) >> ivec2(2, 0), 0);
  return dot(four, vec4(equal(ivec4(int(place.x) & 3), ivec4(0, 1, 2, 3))));
}

float mapped() {
  vec2 block = gl_FragCoord.xy;
  if (u_toTimes.z <= 1.0) return mappedAt(block);
  return max(max(mappedAt(block - 0.25), mappedAt(block + 0.25)), max(mappedAt(block + vec2(0.25, -0.25)), mappedAt(block + vec2(-0.25, 0.25))));
}

vec2 remember(vec2 kept, Block block) {
  return block.changed ? vec2(1.0, u_burnScale.y) : kept;
}

vec4 colourOf(vec2 kept, Block block) {
  float time = max(kept.y, mapped());
  float late = clamp((time - u_burnScale.x) / (u_burnScale.y - u_burnScale.x), 0.0, 1.0);
  // Most of a board burns until fairly late, so the bright colours are kept for the very end.
  float share = max(0.0, late - 0.3) / 0.7;
  vec3 warm = ramp(u_fade, u_trail, u_active, share * mix(share, 1.0, 0.25));
  vec4 ground = vec4(warm, 1.0) * (time == 0.0 ? 0.0 : min(1.0, 0.2 + late / 0.375)) * mix(0.3, 0.9, u_opening * u_opening);
  // Ash is faint, so that it does not hide the map.
  block.cover *= mix(0.4, 1.0, kept.x * kept.x);
  return cellsOver(ground, mix(u_ash, u_active, kept.x * kept.x * block.fire), block);
}
