/** Quantities and names, written as base/units.c and base/text.c write them. */

/** @typedef {{ decimal: boolean, unit: string }} Notation */

/**
 * @param {Notation} notation
 * @param {number} value
 */
export function magnitudeOf(notation, value) {
  if (notation.unit) return { name: notation.unit, size: 1 };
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
  return `${(value / size).toFixed(size > 1 && value / size < 99.95 ? 1 : 0)} ${name}`;
}

/**
 * @param {Notation} notation
 * @param {number} value
 */
export function showChange(notation, value) {
  return ['−', '', '+'][Math.sign(Math.round(value)) + 1] + showValue(notation, Math.abs(value));
}

/**
 * What a place on the axis counts in.
 * @param {Notation} notation
 * @param {string} clock
 * @param {number} span
 */
export function axisUnit(notation, clock, span) {
  if (clock === 'allocation') return magnitudeOf({ ...notation, unit: '' }, span);
  if (clock === 'census') return { name: 'censuses', size: 1 };
  if (span >= 3 * 3600) return { name: 'h', size: 3600 };
  return span >= 300 ? { name: 'min', size: 60 } : { name: 's', size: 1 };
}

/**
 * @param {Notation} notation
 * @param {string} clock
 * @param {number} place
 */
export function showMoment(notation, clock, place) {
  const { name, size } = axisUnit(notation, clock, place);
  const value = place / size;
  return `${Number(value < 0.1 ? value.toPrecision(2) : value.toFixed(value < 10 ? 2 : 1))} ${name}`;
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function showCounted(count, one, many) {
  return `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;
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
