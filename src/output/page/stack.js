/** Series and their figures, and how bands are grouped, ranked and folded, as in analysis/bands. */
import { growthJudge, isGrowing } from './growth.js';
import { showChange, showCounted, showValue } from './notation.js';
import { rankSeries } from './rank.js';

/**
 * @typedef {import('./rank.js').Series} Series
 * @typedef {import('./run.js').Name} Name
 * @typedef {{ key?: string, label: string, times: number[], values: ArrayLike<number> }} Overlay
 */

/**
 * @template Row
 * @typedef {{ heading: string, value: (row: Row) => number, text: (row: Row) => string }} Column
 */

/**
 * @typedef {object} Stack
 * @property {number[]} times
 * @property {Series} total
 * @property {Series[]} bands in legend order, with any remainder last
 * @property {Series[]} all every band that counts, folded or not
 *
 * @typedef {object} Wording
 * @property {string} headline
 * @property {string} noun what a band is called
 * @property {Column<Series>[]} columns the legend shows the first
 * @property {Overlay[]} overlays
 * @property {number[]} [intervals] if the values are amounts, which are drawn as rates: how long each took
 * @property {Series} [live] for a heap: the runtime's live bytes
 * @property {boolean} [byLive] its heading and its verdict go by those
 * @property {boolean} [discredited] its censuses are no evidence
 *
 * @typedef {Stack & Wording} Answer What the C program would answer to the same question.
 *
 * @typedef {object} Asking What a kind of chart answers from.
 * @property {import('./data.js').Page} page
 * @property {import('./data.js').Plot} plot
 * @property {import('./data.js').Panel} panel
 * @property {import('./question.js').Question} question
 * @property {import('./timeline.js').Timeline} timeline
 */

export const REMAINDER = 'OTHER';

/** @type {WeakMap<Float64Array[], WeakMap<import('./run.js').Grouping, Float64Array[]>>} */
const groupSums = new WeakMap();

/** @type {(sum: Float64Array, values: Float64Array) => Float64Array} */
export function addTo(sum, values) {
  for (let i = 0; i < sum.length; i++) sum[i] += values[i];
  return sum;
}

/** @type {(columns: Float64Array[], grouping: import('./run.js').Grouping) => Float64Array[]} */
export function valuesByGroup(columns, grouping) {
  const known = groupSums.get(columns) ?? new WeakMap();
  const sums = known.get(grouping) ?? [];
  if (sums.length === 0) {
    const copied = new Set();
    grouping.of_band.forEach((group, band) => {
      if (group < 0) return;
      const first = sums[group];
      sums[group] = first ? addTo(copied.has(group) ? first : first.slice(), columns[band]) : columns[band];
      if (first) copied.add(group);
    });
    groupSums.set(columns, known.set(grouping, sums));
  }
  return sums;
}

/**
 * By the trapezoid rule.
 * @param {number[]} times
 */
export function weightsOf(times) {
  const last = times.length - 1;
  const span = times[last] - times[0];
  return Float64Array.from(times, (_, i) =>
    span > 0 ? (times[Math.min(i + 1, last)] - times[Math.max(i - 1, 0)]) / (2 * span) : 1 / times.length);
}

/** @type {(key: string, label?: string) => Name} */
export const plainName = (key, label = key) => ({ key, label, title: label });

/**
 * A band that its kind always has is called what the C program called it, since the author may have renamed it.
 * @type {(panel: import('./data.js').Panel, key: string, label?: string) => Name}
 */
export const fixedName = (panel, key, label) => panel.bands.find((band) => band.key === key) ?? plainName(key, label);

/** @type {(name: Name, values: Float64Array, weights: Float64Array) => Series} */
export function measure(name, values, weights) {
  let peak = 0;
  let [mean, square] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    if (values[i] > peak) peak = values[i];
    mean += weights[i] * values[i];
    square += weights[i] * values[i] * values[i];
  }
  const variance = square - mean * mean;
  const deviation = variance > 1e-12 * square ? Math.fround(Math.sqrt(variance)) : 0; // as tally_deviation
  return { name, values, peak, mean, change: values[values.length - 1] - values[0], deviation, growth: null };
}

/** @type {(name: Name, parts: Series[], weights: Float64Array) => Series} */
export function sumOf(name, parts, weights) {
  const values = new Float64Array(weights.length);
  for (const part of parts) addTo(values, part.values);
  return { ...measure(name, values, weights), parts };
}

/** @type {(stack: { times: number[] }, series: Series) => number} */
export const peakTime = ({ times }, { values, peak }) => times[values.indexOf(peak)];

/** @type {(bands: import('./run.js').Bands, name: string) => import('./run.js').Grouping} */
export const groupingNamed = ({ groupings }, name) => groupings.find((grouping) => grouping.name === name) ?? groupings[0];

/**
 * Each group's values in the rows, without the groups that the question leaves out.
 * @type {(question: Asking['question'], grouping: import('./run.js').Grouping, columns: Float64Array[], rows: import('./timeline.js').Rows) => Series[]}
 */
export function seriesIn(question, grouping, columns, { first, end, times }) {
  const weights = weightsOf(times);
  const [hidden, only] = [new Set(question.hide), new Set(question.only)];
  return valuesByGroup(columns, grouping)
    .map((values, group) => ({ ...measure(grouping.groups[group], values.subarray(first, end), weights), group }))
    .filter(({ name }) => !hidden.has(name.key) && (question.only.length === 0 || only.has(name.key)));
}

/** @type {(panel: import('./data.js').Panel, count: number) => Name} */
function remainderName(panel, count) {
  const drawn = fixedName(panel, REMAINDER);
  return drawn.renamed ? drawn : { ...drawn, ...plainName(REMAINDER, showCounted(count, 'other', 'others')) };
}

/**
 * @param {Asking} asking
 * @param {Series[]} all
 * @param {import('./timeline.js').Rows} rows
 * @param {{ order?: import('./run.js').NaturalOrder, judged: boolean, least?: number }} rules `least` is the smallest rise that is growth
 * @returns {Stack | null} null if no band is left
 */
export function stackUp(asking, all, rows, rules, skip = asking.question.skip) {
  const { page, panel, question: { sort, reverse, bands } } = asking;
  if (all.length <= skip) return null;
  const weights = weightsOf(rows.times);
  const total = sumOf(plainName('', 'total'), all, weights);
  const judge = rules.judged ? growthJudge(page.leakRule, total.values, rows.seconds, rules.least) : null;
  for (const series of [total, ...all]) series.growth = judge?.band(series.values) ?? null;
  const ranking = { sort, reverse, bands, trace: page.asked.trace, peak: total.peak, order: rules.order ?? 'none' };
  if (skip > 0) {
    const { shown, folded } = rankSeries(all, { ...ranking, reverse: false, sort: sort === 'name' ? 'size' : sort });
    return stackUp(asking, [...shown, ...folded].slice(skip), rows, rules, 0);
  }
  const { shown, folded } = rankSeries(all, ranking);
  const remainder = sumOf(remainderName(panel, folded.length), folded, weights);
  remainder.growth = judge?.remainder(remainder.values) ?? null;
  return { times: rows.times, total, bands: folded.length > 0 ? [...shown, remainder] : shown, all: [...shown, ...folded] };
}

/**
 * What piled up until it was freed has risen, though it ends where it began.
 * @param {Series} series
 */
function riseOf(series) {
  const rise = series.peak - series.values[0];
  const piledUp = isGrowing(series) || series.growth?.trend === 'rose-and-fell';
  return piledUp && series.change < rise / 2 ? { bytes: rise, freed: true } : { bytes: series.change, freed: false };
}

/**
 * @template Row
 * @param {string} heading
 * @param {(row: Row) => number} value
 * @param {(value: number) => string} show
 * @returns {Column<Row>} whose cell is empty for NaN
 */
export const columnOf = (heading, value, show) => ({ heading, value, text: (row) => (Number.isNaN(value(row)) ? '' : show(value(row))) });

/** @type {(notation: import('./notation.js').Notation) => Column<Series>[]} */
export function sizeColumns(notation) {
  return [
    columnOf('peak', ({ peak }) => peak, (value) => showValue(notation, value)),
    columnOf('mean', ({ mean }) => mean, (value) => showValue(notation, value)),
    { heading: 'change', value: (series) => riseOf(series).bytes, text: (series) => showChange(notation, riseOf(series).bytes) + (riseOf(series).freed ? ', freed' : '') },
  ];
}
