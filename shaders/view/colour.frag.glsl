// Reads a sample (src/core/sample.ts) and what was remembered of earlier ones. Writes, for each block, the new
// memory and a premultiplied colour. Trails live here, at screen resolution, so they cost the step kernel nothing.
//
// The memory is the block's last two marks, and two values that belong to the look. Both of those fade by u_fading
// in each picture, so a picture depends only on the last few, unless the look is LASTING. A file from shaders/looks/ follows this one.
uniform sampler2D u_sample;
uniform vec4 u_sampleArea; // where the sample lies in this picture: x, y, width, height
uniform sampler2D u_difference; // with TWIN, the cells in which the twin differs
uniform vec4 u_differenceArea;
uniform sampler2D u_memory;
uniform vec3 u_toMemory;   // the offset and scale from this picture's blocks to the memory's
uniform vec2 u_memorySize;
uniform bool u_comparable; // whether the memory's blocks are these same blocks
uniform bool u_timePassed;
uniform bool u_steady;     // whether what blinks is shown as the mean of its two phases
uniform float u_fading;
uniform float u_trailKept; // less than 1 on zooming in, where a coarse trail would show as large squares
uniform float u_firstHeat; // for blocks of which nothing is remembered
uniform float u_gain;      // brightens the thin coverage of large blocks
uniform float u_knee;      // with SPARSE, the coverage that is drawn half solid
uniform float u_machine;   // with SPARSE, from 0 to 1 as blocks grow large enough to tell streams from parts by their density
uniform float u_far;       // from 0 where a block is a cell or a few, to 1 where it is hundreds
uniform float u_opening;   // from 0 to 1 over a soup's first generations, when all of it changes and would glare
uniform vec3 u_ash;
uniform vec3 u_active;
uniform vec3 u_trail;
uniform vec3 u_fade;
uniform sampler2D u_shades; // with OWN_COLOURS, the rule's colour for each shade

layout(location = 0) out vec4 o_memory;
layout(location = 1) out vec4 o_colour;

struct Block {
  float cover;  // how solidly to draw it, from 0 to 1
  float before; // the same, one picture ago
  float fire;   // 1 up close. From far out, how far its density is above that of ash
  float dying;  // the sample's shade: how far a Generations cell is through dying, or 0
  bool changed; // since two pictures ago, so that blinkers count as settled
  float differs; // how solidly to draw its difference from the twin
};

// What a look keeps of a block, given what is left of what it kept before. The first value also sets the glow.
vec2 remember(vec2 kept, Block block);
vec4 colourOf(vec2 kept, Block block);

// A block's cells in a colour, over what lies behind them.
vec4 cellsOver(vec4 ground, vec3 colour, Block block) {
#if defined(OWN_COLOURS)
  colour = texelFetch(u_shades, ivec2(255.0 * block.dying + 0.5, 0), 0).rgb;
#else
  if (block.dying > 0.0) colour = mix(u_trail, u_fade, block.dying);
#endif
  return mix(ground, vec4(colour, 1.0), block.cover);
}

// From one colour to a third by way of a second. Going straight from warm to cool would pass through grey.
vec3 ramp(vec3 low, vec3 middle, vec3 high, float share) {
  return mix(mix(low, middle, min(1.0, 2.0 * share)), high, max(0.0, 2.0 * share - 1.0));
}

bool within(vec2 place, vec2 size) {
  return all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place, size));
}

float coverOf(float coverage) {
#if defined(SPARSE)
  return coverage * coverage / (coverage * coverage + u_knee * u_knee);
#else
  return coverage == 0.0 ? 0.0 : min(1.0, 0.1 + coverage * u_gain);
#endif
}

vec3 sampleAt(vec2 place) {
  return within(place, u_sampleArea.zw) ? texelFetch(u_sample, ivec2(place), 0).rgb : vec3(0.0);
}

// A mark is a byte: four bits of coverage, and four of the signature.
float coverOfMark(float mark) {
  return coverOf(floor(mark / 16.0) / 15.0);
}

void main() {
  vec2 inSample = gl_FragCoord.xy - u_sampleArea.xy;
  vec3 seen = sampleAt(inSample);
  float mark = 16.0 * ceil(15.0 * seen.r - 0.01) + floor(seen.g * 15.99);
#if defined(SPARSE)
  // A machine from far out is thin lines and lattices as fine as the blocks, which would beat with the pixels. Four blocks' mean has none.
  vec4 four = vec4(seen.r, sampleAt(inSample - vec2(1.0, 0.0)).r, sampleAt(inSample - vec2(0.0, 1.0)).r, sampleAt(inSample - 1.0).r);
  seen.r = 0.5 * length(four);
#endif

  vec2 inMemory = u_toMemory.xy + gl_FragCoord.xy * u_toMemory.z;
  bool known = within(inMemory, u_memorySize);
  vec4 memory = known ? texelFetch(u_memory, ivec2(inMemory), 0) : vec4(0.0, 0.0, u_firstHeat, 0.0);
  vec2 marks = known && u_comparable ? floor(memory.xy * 255.0 + 0.5) : vec2(mark);
  bool changed = mark != (u_timePassed ? marks.y : marks.x);
  marks = vec2(mark, u_timePassed ? marks.x : marks.y);

  float fire = mix(1.0, smoothstep(0.15, 0.42, seen.r), u_far) * mix(0.65, 1.0, u_opening);
  Block block = Block(coverOf(seen.r), coverOfMark(marks.y), fire, seen.b, changed, 0.0);
#if defined(TWIN)
  vec2 inDifference = gl_FragCoord.xy - u_differenceArea.xy;
  if (within(inDifference, u_differenceArea.zw)) block.differs = coverOf(texelFetch(u_difference, ivec2(inDifference), 0).r);
#endif
  if (marks.x == marks.y) block.before = block.cover;
  else if (u_steady && !changed) block.cover = block.before = 0.5 * (coverOfMark(marks.x) + block.before);

#if defined(LASTING)
  vec2 kept = vec2(memory.z, u_trailKept < 1.0 ? 0.0 : memory.w);
  vec2 fading = vec2(u_fading, 0.0);
#else
  vec2 kept = vec2(memory.z, memory.w * u_trailKept);
  vec2 fading = vec2(u_fading);
#endif
  if (u_timePassed) kept = remember(max(kept - fading, 0.0), block);
#if !defined(TWIN)
  else if (changed) kept.x = 1.0;
#endif
  kept = floor(kept * 255.0 + 0.5) / 255.0;
  o_memory = vec4(marks / 255.0, kept);
  // From far out, what has settled is dimmed, so that what burns stands out.
#if !defined(OWN_COLOURS)
  block.cover *= 1.0 - 0.45 * u_far * (1.0 - kept.x);
#endif
#if defined(SPARSE)
  // A steady stream of gliders changes no block, but it is what is alive in a machine. Denser blocks are still parts.
  float dense = smoothstep(0.03, 0.045, seen.r);
  float brightness = 1.0 - 0.5 * u_machine * dense;
#if !defined(LASTING) && !defined(TWIN)
  kept.x = max(kept.x, 0.9 * u_machine * (1.0 - dense));
#endif
#else
  float brightness = mix(0.7, 1.0, u_opening);
#endif
  o_colour = colourOf(kept, block) * brightness;
}
