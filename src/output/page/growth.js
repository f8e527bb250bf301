/** Runs the C program's own leak rule, for windows that it has not seen. See leak_module.h. */

/**
 * @typedef {object} Growth
 * @property {string} trend as in JSON
 * @property {number} rate NaN if the times are too coarse for one
 *
 * @typedef {object} LeakRule
 * @property {WebAssembly.Memory} memory
 * @property {() => number} leak_seconds
 * @property {() => number} leak_values
 * @property {(count: number, least: number) => number} leak_begin
 * @property {() => number} leak_judge
 * @property {(worst: number) => number} leak_judge_remainder
 * @property {() => number} leak_rate
 * @property {(trend: number) => number} leak_trend_name
 *
 * @typedef {(values: Float64Array) => Growth} Judge
 */

/** @type {(series: { growth: Growth | null }) => boolean} */
export const isGrowing = ({ growth }) => growth?.trend === 'growing';

/** @type {(series: { growth: Growth | null }) => number} */
export const knownRate = ({ growth }) => growth?.rate || 0;

/** @type {(code: BufferSource) => Promise<LeakRule>} */
export async function loadLeakRule(code) {
  return /** @type {LeakRule} */ ((await WebAssembly.instantiate(code)).instance.exports);
}

/**
 * It lasts until the next is made. The remainder is judged last.
 * @param {LeakRule} rule
 * @param {Float64Array} totals
 * @param {number[]} seconds
 * @param {number} least the smallest rise that matters; 0 for the rule's own
 * @returns {{ band: Judge, remainder: Judge } | null} null if there are too few censuses
 */
export function growthJudge(rule, totals, seconds, least = 0) {
  const bytes = new Uint8Array(rule.memory.buffer);
  const input = new Float64Array(rule.memory.buffer, rule.leak_values(), totals.length);
  new Float64Array(rule.memory.buffer, rule.leak_seconds(), seconds.length).set(seconds);
  input.set(totals);
  let worst = 0;
  /** @type {(judge: () => number) => Judge} */
  const judging = (judge) => (values) => {
    input.set(values);
    const trend = judge();
    const name = rule.leak_trend_name(trend);
    worst = Math.max(worst, trend);
    return { trend: String.fromCharCode(...bytes.subarray(name, bytes.indexOf(0, name))), rate: rule.leak_rate() };
  };
  return rule.leak_begin(totals.length, least) ? { band: judging(rule.leak_judge), remainder: judging(() => rule.leak_judge_remainder(worst)) } : null;
}
