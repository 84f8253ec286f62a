// Running sums along an axis, in a few reads a texel. On the way up, TOTALS adds each group of GROUP texels. On the way
// down, a texel gets the running sum of the groups before its own, and its own group as far as itself.
uniform usampler2D u_values;
uniform usampler2D u_groups;
uniform ivec2 u_axis; // (1, 0) or (0, 1)
uniform int u_length;

out uint o_sum;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  int at = texel.x * u_axis.x + texel.y * u_axis.y;
  ivec2 start = texel - at * u_axis;
#if defined(TOTALS)
  int first = at * GROUP;
  int end = min(first + GROUP, u_length);
  o_sum = 0u;
#else
  int first = at & -GROUP;
  int end = at + 1;
  o_sum = first == 0 ? 0u : texelFetch(u_groups, start + (first / GROUP - 1) * u_axis, 0).r;
#endif
  for (int i = first; i < end; i++) o_sum += texelFetch(u_values, start + i * u_axis, 0).r;
}
