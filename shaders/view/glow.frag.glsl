// Reads the colours of blocks, and writes them blurred along one axis. The first of its two passes keeps only what is hot.
uniform sampler2D u_colours;
uniform sampler2D u_memory;
uniform vec3 u_tint;
uniform ivec2 u_size;
uniform ivec2 u_along;

out vec4 o_glow;

void main() {
  vec4 sum = vec4(0.0);
  for (int i = -GLOW_REACH; i <= GLOW_REACH; i++) {
    ivec2 block = clamp(ivec2(gl_FragCoord.xy) + i * u_along, ivec2(0), u_size - 1);
    vec4 colour = texelFetch(u_colours, block, 0);
#if defined(FIRST)
    float heat = texelFetch(u_memory, block, 0).z;
    // A faint light in the cells' own pale colour would look grey.
    colour = vec4(mix(colour.rgb, u_tint * colour.a, 0.75), colour.a) * heat * heat;
#endif
    sum += colour * exp(-float(i * i) / 14.0);
  }
  o_glow = sum / 6.5;
}
