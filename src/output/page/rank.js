/** Chooses the bands that are shown, and their order, as analysis/bands/rank.c does. */
import { isGrowing, knownRate } from './growth.js';
import { compareNatural } from './notation.js';

/**
 * @typedef {object} Series
 * @property {import('./run.js').Name} name
 * @property {Float64Array} values
 * @property {number} peak
 * @property {number} mean
 * @property {number} change
 * @property {number} [deviation]
 * @property {number} [sum] of its values, if they are amounts; it is then ranked by that
 * @property {number} [group] its number in its grouping
 * @property {Series[]} [parts] that it is the sum of
 * @property {import('./growth.js').Growth | null} growth null if the leak rule was not applied
 *
 * @typedef {{ sort: string, reverse?: boolean, bands: number, trace: number, peak: number, order: import('./run.js').NaturalOrder }} Ranking
 */

const MAX_SMALL_LEAKS = 3;
const BIOGRAPHY = ['VOID', 'LAG', 'USE', 'INHERENT_USE', 'DRAG'];
const CLAIM = { largeLeak: 0, large: 1, leak: 2, size: 3, none: 4 };

/** @type {(series: Series, ranking: Ranking) => number} */
const sizeOf = (series, ranking) => (ranking.sort === 'change' ? Math.abs(series.change) : series.sum ?? series.mean);

/** @type {(left: Pick<Series, 'name'>, right: Pick<Series, 'name'>) => number} */
export function compareNames(left, right) {
  return compareNatural(left.name.label, right.name.label) || compareNatural(left.name.key, right.name.key);
}

/** @type {(left: Series, right: Series) => number} */
function compareGrowth(left, right) {
  return Number(isGrowing(right)) - Number(isGrowing(left)) || knownRate(right) - knownRate(left);
}

/** @type {(left: Series, right: Series, ranking: Ranking) => number} */
function compareForLegend(left, right, { sort, order }) {
  if (sort === 'growth') return compareGrowth(left, right);
  if (sort === 'stddev') return Number(right.deviation) - Number(left.deviation);
  if (sort === 'peak') return right.peak - left.peak;
  if (sort === 'name') return compareNames(left, right);
  if (sort !== '' || order === 'none') return 0;
  return order === 'era' ? compareNames(right, left) : BIOGRAPHY.indexOf(left.name.key) - BIOGRAPHY.indexOf(right.name.key);
}

/** @type {(sorted: Series[], ranking: Ranking) => number} */
function countAboveTrace(sorted, ranking) {
  const whole = sorted.reduce((sum, series) => sum + sizeOf(series, ranking), 0);
  let count = sorted.length;
  for (let sum = 0; count > 1 && ranking.order !== 'biography'; count--) {
    sum += sizeOf(sorted[count - 1], ranking);
    if (sum * 100 >= ranking.trace * whole) break;
  }
  return count;
}

/** @type {(sorted: Series[], ranking: Ranking) => number[]} */
function claimsOf(sorted, ranking) {
  const aboveTrace = countAboveTrace(sorted, ranking);
  let smallLeaks = 0;
  return sorted.map((series, i) => {
    const { peak } = series;
    const bySize = i < aboveTrace ? CLAIM.size : CLAIM.none;
    if (ranking.sort === 'change') return bySize;
    if (isGrowing(series) && peak / Math.max(ranking.peak, 1) >= 0.03) return CLAIM.largeLeak;
    if (peak > 0 && peak * 10 >= ranking.peak) return CLAIM.large;
    return isGrowing(series) && ++smallLeaks <= MAX_SMALL_LEAKS ? CLAIM.leak : bySize;
  });
}

/**
 * @param {Series[]} all
 * @param {Ranking} ranking
 * @returns {{ shown: Series[], folded: Series[] }} in legend order, and the largest first
 */
export function rankSeries(all, ranking) {
  const sorted = [...all].sort((left, right) => sizeOf(right, ranking) - sizeOf(left, ranking) || compareNames(left, right));
  const claims = claimsOf(sorted, ranking);
  const eligible = [...sorted.keys()].filter((i) => claims[i] !== CLAIM.none);
  const allFit = ranking.bands === 0 || eligible.length + Number(eligible.length < all.length) <= ranking.bands;
  const chosen = new Set(eligible.sort((left, right) => claims[left] - claims[right]).slice(0, allFit ? undefined : ranking.bands - 1));
  const shown = sorted.filter((_, i) => chosen.has(i)).sort((left, right) => compareForLegend(left, right, ranking));
  return { shown: ranking.reverse ? shown.reverse() : shown, folded: sorted.filter((_, i) => !chosen.has(i)) };
}
