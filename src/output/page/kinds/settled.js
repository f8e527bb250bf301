/** A chart that has no run to work from, such as stored JSON. A zoom only magnifies it, and its figures stay those that the C program gave. */
import { measure, plainName, sumOf, weightsOf } from '../stack.js';

/** @type {(panel: import('../data.js').Panel) => import('../stack.js').Answer} */
export function answerSettled({ times, intervals, bands: sketched, form, heading, headline, overlays = [] }) {
  const weights = weightsOf(times);
  const bands = sketched.map((name) => ({
    name, values: Float64Array.from(name.values), peak: name.peak, mean: name.mean, change: name.change,
    growth: name.trend === 'steady' ? null : { trend: name.trend, rate: name.rate ?? NaN },
  }));
  const highest = Float64Array.from(times, (_, i) => Math.max(...bands.map(({ values }) => values[i])));
  return {
    times, bands, all: bands, overlays, headline, noun: 'band', intervals: intervals.length > 0 ? intervals : undefined,
    total: form === 'stack' ? sumOf(plainName(''), bands, weights) : measure(plainName(''), highest, weights),
    columns: [{ heading, value: ({ peak }) => peak, text: ({ name }) => sketched.find(({ key }) => key === name.key)?.figure ?? '' }],
  };
}
