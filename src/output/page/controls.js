/** The choices above the chart, and what the view leaves out. */
import { clockOf } from './answer.js';
import { button, element } from './dom.js';
import { showCounted, showMoment } from './notation.js';
import { SORTS, STYLES, USUAL_BANDS } from './view.js';

/** @typedef {Omit<import('./dom.js').Screen, 'answer' | 'colourOf'>} Steering */

/** @type {(label: string, values: string[], current: string, action: (value: string) => void) => import('./dom.js').Child} */
function choices(label, values, current, action) {
  /** @type {Record<string, string>} */
  const words = { '': 'size', none: 'band', 0: 'all' };
  const select = element('select', { id: label.replace(' ', '-') },
    ...values.map((value) => element('option', { value }, words[value] ?? value)));
  select.value = current;
  select.onchange = () => action(select.value);
  return values.length > 1 && element('label', {}, label, select);
}

/**
 * The same censuses, on another clock.
 * @type {(steering: Steering, clock: string) => Partial<import('./view.js').View>}
 */
function onClock({ profile, view }, clock) {
  const [old, times] = [view.clock, clock].map((name) => clockOf(profile, { ...view, clock: name }).times);
  return {
    clock,
    from: view.from === null ? null : times[d3.bisectLeft(old, view.from)] ?? null,
    to: view.to === null ? null : times[d3.bisectRight(old, view.to) - 1] ?? null,
  };
}

/** @param {Steering} steering */
export function controls(steering) {
  const { profile, view, go } = steering;
  const counts = [...new Set([5, 10, USUAL_BANDS, 30, 60, view.bands])].sort((one, other) => one - other).map(String);
  return [
    choices('Group by', profile.groupings.map(({ name }) => name), view.group, (group) => go({ group, hide: [], only: [], band: '', skip: 0 })),
    choices('Rank by', SORTS, view.sort, (sort) => go({ sort })),
    choices('Bands', counts, String(view.bands), (bands) => go({ bands: Number(bands) })),
    choices('Style', STYLES, view.style, (style) => go({ style })),
    choices('Clock', profile.clocks.map(({ name }) => name), view.clock, (clock) => go(onClock(steering, clock))),
  ];
}

/**
 * Each is a button that undoes it.
 * @param {Steering} steering
 */
export function restrictions({ profile, view, go }) {
  /** @type {(time: number | null, otherwise: string) => string} */
  const moment = (time, otherwise) => (time === null ? otherwise : showMoment(profile, view.clock, time));
  const kept = profile.clocks[0].times.length;
  return [
    (view.from !== null || view.to !== null) &&
      button('unzoom', () => go({ from: null, to: null }), `From ${moment(view.from, 'the start')} to ${moment(view.to, 'the end')} ×`),
    view.skip > 0 && button('unskip', () => go({ skip: 0 }), `Without the first ${showCounted(view.skip, 'band', 'bands')} ×`),
    view.only.length > 0 && button('unisolate', () => go({ only: [] }), `Only ${showCounted(view.only.length, 'band', 'bands')} ×`),
    view.hide.length > 0 && button('unhide', () => go({ hide: [] }), `${showCounted(view.hide.length, 'band', 'bands')} hidden ×`),
    kept < profile.censuses && element('span', { class: 'caution' },
      `Thinned to ${kept.toLocaleString('en-US')} of ${showCounted(profile.censuses, 'census', 'censuses')}, keeping the peaks. Means and rankings here are estimates; the command is exact.`),
  ];
}
