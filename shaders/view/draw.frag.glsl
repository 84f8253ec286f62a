// Reads the colours of blocks, and writes pixels. All places are in blocks from the picture's corner, which is
// near the view, so floats stay precise however far out the camera is. A software renderer pays for every line here
// at every pixel, so whatever a view does not need is left out: the GRID, the checks for an EDGE, and so on.
uniform sampler2D u_colours;
uniform sampler2D u_before;  // the colours one picture ago
uniform float u_ease;      // how far from those to these
uniform sampler2D u_glow;
uniform vec3 u_glowScale;  // 1 / the size of its texture, and its strength
uniform float u_shape;     // how far cells are from flat squares
uniform vec2 u_size;       // of the picture
uniform vec2 u_texelSize;  // 1 / the size of its texture
uniform vec4 u_board;      // left, top, right, bottom
uniform vec2 u_corner;     // the place at pixel (0, 0)
uniform vec2 u_perPixelX;
uniform vec2 u_perPixelY;
uniform float u_sharpness; // pixels a block
uniform vec2 u_gridLine;   // its width in pixels, and its strength
uniform vec2 u_tens;       // the picture's corner, in cells from a heavy line
uniform vec4 u_background; // these four are premultiplied
uniform vec4 u_outside;
uniform vec4 u_grid;
uniform vec4 u_heavyGrid;

out vec4 o_pixel;

vec2 placeOf(vec2 pixel) {
  return u_corner + pixel.x * u_perPixelX + pixel.y * u_perPixelY;
}

#if defined(HEXAGONS)

// A sheared offset's true shape: each row lies half a cell left of the one above, and closer than a cell.
vec2 unshear(vec2 offset) {
  return vec2(offset.x - 0.5 * offset.y, 0.8660254 * offset.y);
}

// The centre of the nearest cell, and whether the place is on a grid line.
vec3 locate(vec2 pixel) {
  vec2 place = placeOf(pixel);
  vec2 rows = floor(place.y - 0.5) + vec2(0.5, 1.5);
  vec2 columns = floor(place.x - 0.5 * (place.y - rows)) + 0.5;
  vec2 above = unshear(place - vec2(columns.x, rows.x));
  vec2 below = unshear(place - vec2(columns.y, rows.y));
  bool isAbove = dot(above, above) < dot(below, below);
  vec2 offset = abs(isAbove ? above : below);
  float toEdge = 0.5 - max(offset.x, dot(offset, vec2(0.5, 0.8660254)));
  return vec3(isAbove ? vec2(columns.x, rows.x) : vec2(columns.y, rows.y), clamp(1.0 - toEdge / (u_gridLine.x * u_perPixelX.x), 0.0, 1.0));
}

#elif defined(CRISP) && !defined(GRID)

vec3 locate(vec2 pixel) {
  return vec3(floor(placeOf(pixel)) + 0.5, 0.0);
}

#elif defined(CRISP)

// A pixel is on a grid line if the one that many pixels before it is in another cell. Both are worked out from whole
// pixels in the same way, so rounding can move a line but never widen it. A heavy line counts as 2.
vec3 locate(vec2 pixel) {
  vec2 cell = floor(placeOf(pixel));
  vec2 before = floor(placeOf(pixel - u_gridLine.x * sign(vec2(u_perPixelX.x, u_perPixelY.y))));
  vec2 lines = vec2(notEqual(cell, before)) * (1.0 + step(mod(cell + u_tens + 0.5, 10.0), vec2(1.0)));
  return vec3(cell + 0.5, max(lines.x, lines.y));
}

#else

// Bilinear filtering, squeezed into the pixel that straddles two blocks, weighs each by the area it covers.
vec3 locate(vec2 pixel) {
  vec2 place = placeOf(pixel);
  vec2 seam = floor(place + 0.5);
  return vec3(seam + clamp((place - seam) * u_sharpness, -0.5, 0.5), 0.0);
}

#endif

bool within(vec2 place, vec4 box) {
  return all(greaterThanEqual(place, box.xy)) && all(lessThan(place, box.zw));
}

// A cell is a rounded square, or among hexagons a disc. Anything fainter, such as a trail, is a smaller and rounder one.
float shapeAt(vec2 offset, float solidity) {
  float radius = mix(0.1, 0.455, solidity);
#if defined(HEXAGONS)
  float outside = length(unshear(offset)) - radius;
#else
  float corner = mix(radius, 0.15, smoothstep(0.6, 1.0, solidity));
  float outside = length(max(abs(offset) - radius + corner, 0.0)) - corner;
#endif
  return clamp(0.5 - outside * u_sharpness, 0.0, 1.0) * mix(1.0 / max(solidity, 0.55), 1.0, 0.5);
}

void main() {
  vec3 found = locate(gl_FragCoord.xy);
  vec2 offset = placeOf(gl_FragCoord.xy) - found.xy;
#if defined(TILED)
  found.xy = u_board.xy + mod(found.xy - u_board.xy, u_board.zw - u_board.xy);
#endif
  vec2 texel = found.xy;
#if defined(EDGE)
  texel = clamp(texel, vec2(0.5), u_size - 0.5);
#endif
#if defined(CRISP)
  // Even at a texel's centre, a filter may mix in a little of its neighbour.
  vec4 colour = texelFetch(u_colours, ivec2(texel), 0);
#else
  vec4 colour = textureLod(u_colours, texel * u_texelSize, 0.0);
#endif
#if defined(EASING)
  colour = mix(texelFetch(u_before, ivec2(texel), 0), colour, u_ease);
#endif
#if defined(EDGE)
  if (!within(found.xy, vec4(0.0, 0.0, u_size))) colour = vec4(0.0);
#endif
#if defined(SHAPED)
  colour *= mix(1.0, shapeAt(offset, colour.a), u_shape);
#endif
#if defined(GLOW)
  vec2 lit = clamp(found.xy + offset, vec2(0.5), u_size - 0.5);
  colour += (1.0 - colour.a) * u_glowScale.z * textureLod(u_glow, lit * u_glowScale.xy, 0.0);
#endif
  colour += (1.0 - colour.a) * u_background;
#if defined(GRID)
  colour = mix(colour, found.z > 1.0 ? u_heavyGrid : u_grid, min(found.z, 1.0) * u_gridLine.y);
#endif
#if defined(EDGE)
  if (!within(found.xy, u_board)) colour = u_outside;
#endif
#if defined(TRANSPARENT)
  colour.rgb /= max(colour.a, 0.001);
#endif
  o_pixel = colour;
}
