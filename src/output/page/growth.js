/**
 * The part of the leak rule that decides "growing", for windows that the C program has not seen.
 * analysis/growth.c has the reasons, under the same names; the tests hold the two together.
 */

/**
 * @typedef {{ floor: number[], ceiling: number[] }} Envelope
 * @typedef {{ band: Envelope, heap: Envelope, end: number, meanHeap: number }} Shape
 * @typedef {{ start: number, share: number, floor: number[], place: number[], rise: number, swing: number }} Span
 */

export const MIN_CENSUSES = 10;
const BUCKETS = 64;
const SPANS = [0.93, 0.85, 0.75, 0.65, 0.55, 0.45, 0.35, 0.28, 0.22, 0.17];
const TOOTHED_SPANS = [0.93, 0.8];
const LONG_SPAN = 0.6;
const SHORT_SPAN = 0.3;
const MIN_RISE_SHARE = 0.001;
const SMALL_RISE_BYTES = 512;
const LEVEL = 0.04;
const SMOOTH = 0.3;

/** @type {(bucket: number, count: number) => number} */
const firstCensus = (bucket, count) => Math.ceil((bucket * count) / Math.min(BUCKETS, count));
/** @type {(one: number, other: number) => number} */
const quotient = (one, other) => Math.floor(one / other);
/** @type {(values: number[], from: number, to: number) => number} */
const lowest = (values, from, to) => Math.min(values[from], ...values.slice(from, to));
/** @type {(values: number[], from: number, to: number) => number} */
const highest = (values, from, to) => Math.max(values[from], ...values.slice(from, to));
/** @type {(shape: Shape, share: number) => number} */
const bucketsIn = (shape, share) => Math.round(share * shape.end);
/** @type {(span: Span, from: number, to: number) => number} */
const slope = (span, from, to) => (span.floor[to] - span.floor[from]) / (span.place[to] - span.place[from]);

/**
 * @param {Float64Array} values
 * @returns {Envelope}
 */
export function envelopeOf(values) {
  const envelope = /** @type {Envelope} */ ({ floor: [], ceiling: [] });
  for (let bucket = 0, i = 0; i < values.length; bucket++) {
    let [low, high] = [Infinity, 0];
    for (const end = firstCensus(bucket + 1, values.length); i < end; i++) {
      low = Math.min(low, values[i]);
      high = Math.max(high, values[i]);
    }
    envelope.floor.push(Math.fround(low));
    envelope.ceiling.push(Math.fround(high));
  }
  return envelope;
}

/** @type {(band: Envelope, from: number, to: number) => number} */
function givenBack(band, from, to) {
  let [most, high] = [0, 0];
  for (let i = from; i < to; i++) {
    most = Math.max(most, high - band.floor[i]);
    high = Math.max(high, band.ceiling[i]);
  }
  return most;
}

/** @param {Envelope} band */
function endBeforeExit({ floor }) {
  let last = floor.length - 1 - Math.max(2, Math.round(0.07 * floor.length));
  for (let i = last; i < floor.length; i++) if (floor[i] >= floor[last]) last = i;
  return last + 1;
}

/** @type {(shape: Shape, share: number, stretches: number) => Span} */
function spanOf(shape, share, stretches) {
  const length = bucketsIn(shape, share);
  const start = shape.end - length;
  const all = shape.band.floor;
  const place = Array.from({ length: length >= stretches ? stretches : 0 }, (_, i) => {
    const from = start + quotient(length * i, stretches);
    return all.indexOf(lowest(all, from, start + quotient(length * (i + 1), stretches)), from);
  });
  const floor = place.map((bucket) => all[bucket]);
  const rise = floor.length > 0 ? floor[floor.length - 1] - floor[0] : 0;
  return { start, share, place, floor, rise, swing: givenBack(shape.band, start, shape.end) };
}

/** @type {(shape: Shape, span: Span) => boolean} */
function matters({ meanHeap }, { rise, swing }) {
  return (rise >= 8192 && rise >= MIN_RISE_SHARE * meanHeap) ||
    (rise >= SMALL_RISE_BYTES && rise >= 0.25 * meanHeap && swing < SMOOTH * rise);
}

/** @param {Span} span */
function climbs({ floor, rise }) {
  return rise > 0 && floor.every((level, i) => i === 0 || level - floor[i - 1] >= 0.07 * rise);
}

/** @type {(shape: Shape, span: Span) => boolean} */
function followsFasterRise(shape, span) {
  const length = span.place[span.place.length - 1] - span.place[0];
  return span.floor[0] - lowest(shape.band.floor, Math.max(0, span.start - length), span.start + 1) > 1.1 * span.rise;
}

/** @type {(shape: Shape, span: Span) => boolean} */
function flattens(shape, span) {
  const share = followsFasterRise(shape, span) ? span.share : 1;
  return slope(span, 2, 4) < Math.exp(-1.5 * 0.4 * share) * slope(span, 0, 2);
}

/** @type {(shape: Shape, span: Span, curve: number[], tolerance: number) => boolean} */
function endsLevel(shape, span, curve, tolerance) {
  let [pause, longest] = [0, 0];
  for (let i = span.start, from = i; i < shape.end; i++) {
    while (curve[i] - curve[from] > LEVEL * span.rise) from++;
    if (i - from <= pause) longest = Math.max(longest, pause);
    pause = i - from;
  }
  return pause > tolerance * Math.max(0.1 * shape.end, 1.4 * (longest + 1));
}

/** @type {(shape: Shape, span: Span, tolerance: number) => boolean} */
function hasStopped(shape, span, tolerance) {
  const { floor, ceiling } = shape.band;
  const kept = floor.map((_, i) => lowest(floor, i, shape.end));
  const reached = floor.map((_, i) => highest(ceiling, span.start, i + 1));
  return endsLevel(shape, span, kept, tolerance) ||
    (span.swing < SMOOTH * span.rise && endsLevel(shape, span, reached, tolerance));
}

/** @type {(shape: Shape, span: Span) => boolean} */
function outgrowsNoise({ band, end }, { start, swing, rise }) {
  const part = quotient((end - start) * 2, 5);
  const ceilingRise = highest(band.ceiling, end - part, end) - highest(band.ceiling, start, start + part);
  return swing < SMOOTH * rise || (swing < 5 * rise && ceilingRise >= 0.2 * rise);
}

/** @type {(shape: Shape, span: Span) => boolean} */
function isNew(shape, { start, swing, rise, share, place }) {
  const settled = Math.min(bucketsIn(shape, 0.25), quotient(start, 2));
  const heap = shape.heap.ceiling;
  const teethAreShorter = swing >= 0.6 * givenBack(shape.band, settled, start + 1) && swing < 2 * rise && share > SHORT_SPAN;
  return rise >= 0.01 * shape.meanHeap &&
    (teethAreShorter || givenBack(shape.band, settled, place[1]) < 0.5 * rise) &&
    highest(heap, place[2], shape.end) > highest(heap, settled, start + 1) + 0.25 * rise;
}

/** @type {(shape: Shape, span: Span) => boolean} */
function showsLeak(shape, span) {
  return matters(shape, span) && climbs(span) && !flattens(shape, span) && outgrowsNoise(shape, span) &&
    !hasStopped(shape, span, 1) && (span.share >= LONG_SPAN || isNew(shape, span));
}

/** @type {(band: Envelope, from: number, to: number) => { gain: number, error: number, crossings: number }} */
function fitLine(band, from, to) {
  const count = to - from;
  const centre = (from + to - 1) / 2;
  const spread = (count * (count * count - 1)) / 12;
  const middle = band.floor.map((low, i) => (low + band.ceiling[i]) / 2);
  let [mean, gain, squares, before, crossings] = [0, 0, 0, 0, 0];
  for (let i = from; i < to; i++) {
    mean += middle[i] / count;
    gain += ((i - centre) * middle[i]) / spread;
  }
  for (let i = from; i < to; i++) {
    const off = middle[i] - mean - gain * (i - centre);
    squares += off * off;
    crossings += Number(off * before < 0);
    before = off;
  }
  return { gain, error: Math.sqrt(squares / (count - 2) / spread), crossings };
}

/** @type {(shape: Shape, thirds: Span) => boolean} */
function risesThroughTeeth(shape, thirds) {
  if (thirds.swing < SMOOTH * thirds.rise || !matters(shape, thirds) || !climbs(thirds) || !outgrowsNoise(shape, thirds)) return false;
  const half = thirds.start + quotient(shape.end - thirds.start, 2);
  const whole = fitLine(shape.band, thirds.start, shape.end);
  return whole.crossings >= 8 && whole.gain >= 3.8 * whole.error &&
    fitLine(shape.band, half, shape.end).gain >= 0.65 * whole.gain &&
    fitLine(shape.band, thirds.start, half).gain >= 0.2 * whole.gain && !hasStopped(shape, thirds, 1.5);
}

/** @type {(shape: Shape, thirds: Span) => boolean} */
function keepsStepping(shape, thirds) {
  const { floor } = shape.band;
  const rise = floor[shape.end - 1] - floor[thirds.start];
  const steps = [];
  for (let i = thirds.start + 2; i < shape.end; i++) {
    if (floor[i] - floor[i - 1] >= LEVEL * rise && floor[i - 1] - floor[i - 2] < (LEVEL * rise) / 8) steps.push(i);
  }
  return steps.length >= 4 && steps[steps.length - 1] >= bucketsIn(shape, 0.8) && matters(shape, thirds) &&
    thirds.swing < 2 * LEVEL * rise && floor[shape.end - 1] - floor[quotient(thirds.start + shape.end, 2)] >= 0.25 * rise;
}

/** @param {Shape} shape */
function leakingSpan(shape) {
  let agreed = false;
  for (const span of SPANS.map((share) => spanOf(shape, share, 5))) {
    if (!showsLeak(shape, span)) continue;
    if (!followsFasterRise(shape, span) || (agreed && span.share >= SHORT_SPAN)) return span;
    agreed = true;
  }
  return TOOTHED_SPANS.map((share) => spanOf(shape, share, 3))
    .find((thirds) => risesThroughTeeth(shape, thirds) || keepsStepping(shape, thirds));
}

/** @type {(span: Span, seconds: number[]) => number} */
function rateOver({ place, floor }, seconds) {
  const [from, to] = [place.length > 3 ? 1 : 0, place.length - 1];
  const [first, last] = [from, to].map((i) => firstCensus(place[i], seconds.length));
  const distinct = new Set(seconds.slice(first, last + 1)).size - 1;
  return distinct >= Math.min(8, last - first) ? (floor[to] - floor[from]) / (seconds[last] - seconds[first]) : NaN;
}

/**
 * @param {Float64Array} totals
 * @param {number[]} seconds
 * @returns {(values: Float64Array, peak: number) => number | null} a band's rate if it is growing;
 *   NaN if the times are too coarse for one
 */
export function growthJudge(totals, seconds) {
  const heap = envelopeOf(totals);
  const meanHeap = heap.floor.reduce((sum, low, i) => sum + (low + heap.ceiling[i]) / (2 * heap.floor.length), 0);
  return (values, peak) => {
    if (Math.fround(peak) < Math.max(SMALL_RISE_BYTES, MIN_RISE_SHARE * meanHeap)) return null;
    const band = envelopeOf(values);
    const span = leakingSpan({ band, heap, end: endBeforeExit(band), meanHeap });
    return span ? rateOver(span, seconds) : null;
  };
}
