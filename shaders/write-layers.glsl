// The end of each pass that writes whole tiles. The pass defines `quadAt`, and this calls it for each render target.
uniform int u_firstLayer;

layout(location = 0) out uvec4 o_layers[TARGETS];

void main() {
  ivec2 tile = ivec2(gl_FragCoord.xy);
  uvec4 quads[TARGETS];
  for (int i = 0; i < TARGETS; i++) {
    int layer = u_firstLayer + i;
    int stack = layer >> LAYER_BITS;
    quads[i] = quadAt(tile.x * COLUMNS + stack / PLANES, tile.y * LAYERS + (layer & (LAYERS - 1)), stack % PLANES);
  }
  STORE_QUADS
}
