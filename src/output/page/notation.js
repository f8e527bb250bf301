/** Quantities and names, written as the C program writes them. tests/data/vectors.json holds both to that. */

/**
 * @typedef {object} Notation
 * @property {boolean} decimal
 * @property {string} unit empty for bytes
 * @property {string} [along] the unit of the axis, if a log declares its own
 * @property {boolean} [durations] the values are nanoseconds
 * @property {boolean} [bare] they are counts, which the chart itself names
 * @property {boolean} [rates] they are for each second
 */

const LONG_RUN = 300;

/**
 * As printf rounds: a value that lies exactly between two goes to the even one.
 * @type {(value: number, decimals: number) => string}
 */
function fixed(value, decimals) {
  const halves = value * 2 ** (decimals + 1);
  const down = Number.isInteger(halves) && (halves * 5 ** decimals) % 4 === 1;
  return (down ? value - 0.1 ** (decimals + 1) : value).toFixed(decimals);
}

/**
 * @param {Notation} notation
 * @param {number} value
 */
export function magnitudeOf(notation, value) {
  if (notation.durations) return [{ name: 's', size: 1e9 }, { name: 'ms', size: 1e6 }].find(({ size }) => value >= 0.9995 * size) ?? { name: 'µs', size: 1e3 };
  if (notation.unit || notation.bare) return { name: notation.bare ? '' : notation.unit, size: 1 };
  const base = notation.decimal ? 1000 : 1024;
  const names = (notation.decimal ? 'B kB MB GB TB PB EB' : 'B KiB MiB GiB TiB PiB EiB').split(' ');
  let power = 0;
  while (power + 1 < names.length && value >= base ** power * (base - 0.5)) power++;
  return { name: names[power], size: base ** power };
}

/**
 * @param {Notation} notation
 * @param {number} value
 */
export function showValue(notation, value) {
  const { name, size } = magnitudeOf(notation, value);
  if (!notation.durations && (notation.unit || notation.bare)) return `${Math.round(value).toLocaleString('en-US')} ${name}`.trim();
  if (notation.durations && name === 's' && value < 9.995e9) return `${fixed(value / size, 2)} s`;
  return `${fixed(value / size, size > 1 && value / size < 99.95 ? 1 : 0)} ${name}${notation.rates ? '/s' : ''}`;
}

/**
 * @param {Notation} notation
 * @param {number} value
 */
export function showChange(notation, value) {
  return ['−', '', '+'][Math.sign(Math.round(value)) + 1] + showValue(notation, Math.abs(value));
}

/**
 * Empty for NaN.
 * @param {Notation} notation
 * @param {number} rate
 */
export function showRate(notation, rate) {
  const slow = Math.abs(rate) < 100 && rate !== 0;
  return Number.isNaN(rate) ? '' : `${showChange(notation, slow ? rate * 3600 : rate)}/${slow ? 'h' : 's'}`;
}

/**
 * What a place on the axis counts in.
 * @param {Notation} notation
 * @param {string} clock
 * @param {number} span
 */
export function axisUnit(notation, clock, span) {
  if (notation.along) return { name: notation.along, size: 1 };
  if (clock === 'allocation') return magnitudeOf({ decimal: notation.decimal, unit: '' }, span);
  if (clock === 'census') return { name: 'censuses', size: 1 };
  if (span >= 3 * 3600) return { name: 'h', size: 3600 };
  return span >= LONG_RUN ? { name: 'min', size: 60 } : { name: 's', size: 1 };
}

/**
 * @param {Notation} notation
 * @param {string} clock
 * @param {number} place
 */
export function showMoment(notation, clock, place) {
  if (clock === 'allocation') return `${showValue({ decimal: notation.decimal, unit: '' }, place)} allocated`;
  if (clock === 'census') return `no. ${fixed(place, 0)}`;
  const { name, size } = axisUnit(notation, clock, place);
  const value = place / size;
  return `${Number(value < 0.1 ? value.toPrecision(2) : fixed(value, value < 10 ? 2 : 1))} ${name}`;
}

/** @type {(notation: Notation, clock: string, place: number) => boolean} */
export const isLateTime = (notation, clock, place) => !notation.along && !['allocation', 'census', 'build'].includes(clock) && place >= LONG_RUN;

/**
 * As h:mm:ss.
 * @type {(seconds: number, decimals: number) => string}
 */
export function showClockTime(seconds, decimals) {
  const rounded = Number(seconds.toFixed(decimals));
  const rest = (rounded % 60).toFixed(decimals).replace(/^\d(?!\d)/, '0$&');
  return `${Math.floor(rounded / 3600)}:${String(Math.floor(rounded / 60) % 60).padStart(2, '0')}:${rest}`;
}

/**
 * Like showMoment, but exact enough to tell neighbours apart in a long run.
 * @type {(notation: Notation, clock: string, place: number) => string}
 */
export function showInstant(notation, clock, place) {
  return isLateTime(notation, clock, place) ? showClockTime(place, 1).replace(/\.0$/, '') : showMoment(notation, clock, place);
}

/** @param {number} count */
export const showCount = (count) => count.toLocaleString('en-US');

/** @param {number} fraction */
export function showPercent(fraction) {
  const percent = 100 * fraction;
  return percent > 0 && percent < 0.05 ? '<0.1%' : `${Number(fixed(percent, percent < 99.95 ? 1 : 0))}%`;
}

/** @param {number} fraction */
export function showPercentChange(fraction) {
  const tenths = Math.round(Math.abs(1000 * fraction));
  return (tenths === 0 ? '' : fraction < 0 ? '−' : '+') + showPercent(tenths / 1000);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function showCounted(count, one, many) {
  return `${showCount(count)} ${count === 1 ? one : many}`;
}

/**
 * Runs of digits compare as numbers, and the rest by code point.
 * @param {string} left
 * @param {string} right
 */
export function compareNatural(left, right) {
  const [ones, others] = [left, right].map((text) => text.match(/\d+|[^]/gu) ?? []);
  for (let i = 0; i < Math.min(ones.length, others.length); i++) {
    const [one, other] = [ones[i], others[i]];
    const order = /\d/.test(one) && /\d/.test(other)
      ? one.length - other.length || Number(one > other) - Number(one < other)
      : Number(one.codePointAt(0)) - Number(other.codePointAt(0));
    if (order !== 0) return order;
  }
  return ones.length - others.length;
}
