/** The bands and numbers of one view: what the C program would answer to the same question. */
import { clockNamed } from './clocks.js';
import { growthJudge } from './growth.js';
import { showCounted } from './notation.js';
import { rankSeries } from './rank.js';

/**
 * @typedef {import('./rank.js').Series} Series
 * @typedef {import('./data.js').Profile} Profile
 * @typedef {import('./view.js').View} View
 *
 * @typedef {object} Answer
 * @property {number[]} times
 * @property {Series} total
 * @property {Series[]} bands in legend order, with any remainder last
 * @property {Series[]} all every band that counts, folded or not
 */

export const REMAINDER = 'OTHER';

/** @type {WeakMap<import('./data.js').Grouping, Float64Array[]>} */
const groupSums = new WeakMap();

/** @type {(sum: Float64Array, values: Float64Array) => Float64Array} */
function addTo(sum, values) {
  for (let i = 0; i < sum.length; i++) sum[i] += values[i];
  return sum;
}

/** @type {(profile: Profile, grouping: import('./data.js').Grouping) => Float64Array[]} */
function valuesByGroup(profile, grouping) {
  const sums = groupSums.get(grouping) ?? [];
  if (sums.length === 0) {
    const copied = new Set();
    grouping.of_band.forEach((group, band) => {
      if (group < 0) return;
      const first = sums[group];
      sums[group] = first ? addTo(copied.has(group) ? first : first.slice(), profile.values[band]) : profile.values[band];
      if (first) copied.add(group);
    });
    groupSums.set(grouping, sums);
  }
  return sums;
}

/**
 * By the trapezoid rule.
 * @param {number[]} times
 */
function weightsOf(times) {
  const last = times.length - 1;
  const span = times[last] - times[0];
  return Float64Array.from(times, (_, i) =>
    span > 0 ? (times[Math.min(i + 1, last)] - times[Math.max(i - 1, 0)]) / (2 * span) : 1 / times.length);
}

/** @type {(name: import('./data.js').Name, values: Float64Array, weights: Float64Array) => Series} */
function measure(name, values, weights) {
  let peak = 0;
  let [mean, square] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    if (values[i] > peak) peak = values[i];
    mean += weights[i] * values[i];
    square += weights[i] * values[i] * values[i];
  }
  const variance = square - mean * mean;
  const deviation = variance > 1e-12 * square ? Math.sqrt(variance) : 0; // as tally_deviation
  return { name, values, peak, mean, change: values[values.length - 1] - values[0], deviation, growth: null };
}

/** @type {(key: string, label: string, parts: Series[], weights: Float64Array) => Series} */
function sumOf(key, label, parts, weights) {
  const values = new Float64Array(weights.length);
  for (const part of parts) addTo(values, part.values);
  return measure({ key, label, title: label }, values, weights);
}

/** @type {(profile: Profile, view: View, all: Series[], times: number[], seconds: number[]) => Answer} */
function stackUp(profile, view, all, times, seconds) {
  const weights = weightsOf(times);
  const total = sumOf('', 'total', all, weights);
  const judge = profile.judged && profile.leakRule ? growthJudge(profile.leakRule, total.values, seconds) : null;
  for (const series of [total, ...all]) series.growth = judge?.band(series.values) ?? null;
  const ranking = { sort: view.sort, reverse: view.reverse !== '' && view.skip === 0, bands: view.bands, trace: profile.trace, peak: total.peak, order: profile.order };
  const { shown, folded } = rankSeries(all, { ...ranking, sort: view.skip > 0 && view.sort === 'name' ? 'size' : view.sort });
  if (view.skip > 0) return stackUp(profile, { ...view, skip: 0 }, [...shown, ...folded].slice(view.skip), times, seconds);
  const remainder = sumOf(REMAINDER, showCounted(folded.length, 'other', 'others'), folded, weights);
  remainder.growth = judge?.remainder(remainder.values) ?? null;
  return { times, total, bands: folded.length > 0 ? [...shown, remainder] : shown, all: [...shown, ...folded] };
}

/**
 * The verdicts are on the whole run, so a window has none.
 * @type {(profile: Profile, view: View, all: Series[], times: number[]) => Answer}
 */
function asSketched({ panel }, view, all, times) {
  const weights = weightsOf(times);
  for (const series of view.from === null && view.to === null ? all : []) {
    const { trend, rate } = panel.bands[panel.bands.findIndex(({ key }) => key === series.name.key)];
    series.growth = trend === 'steady' ? null : { trend, rate: rate ?? NaN };
  }
  const highest = Float64Array.from(times, (_, i) => Math.max(...all.map(({ values }) => values[i])));
  const total = panel.form === 'stack' ? sumOf('', 'total', all, weights) : measure({ key: '', label: '', title: '' }, highest, weights);
  return { times, total, bands: all, all };
}

/** @type {(profile: Profile, view: View) => import('./data.js').Grouping} */
export const groupingOf = (profile, view) => profile.groupings.find(({ name }) => name === view.group) ?? profile.groupings[0];

/**
 * @param {Profile} profile
 * @param {View} view
 * @returns {Answer | null} null if the view holds no census, or no band
 */
export function answerView(profile, view) {
  const clock = clockNamed(profile, view.clock);
  const grouping = groupingOf(profile, view);
  const first = d3.bisectLeft(clock.times, view.from ?? 0);
  const end = d3.bisectRight(clock.times, view.to ?? Infinity);
  if (first >= end) return null;
  const times = clock.times.slice(first, end);
  const weights = weightsOf(times);
  const [hidden, only] = [new Set(view.hide), new Set(view.only)];
  const all = valuesByGroup(profile, grouping)
    .map((values, group) => measure(grouping.groups[group], values.subarray(first, end), weights))
    .filter(({ name, peak }) => (peak > 0 || profile.order === 'biography' || !profile.leakRule) && !hidden.has(name.key) && (only.size === 0 || only.has(name.key)));
  if (!profile.leakRule) return all.length > 0 ? asSketched(profile, view, all, times) : null;
  return all.length > view.skip ? stackUp(profile, view, all, times, clock.seconds.slice(first, end)) : null;
}
