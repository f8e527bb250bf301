/** The choices above the chart, and what the view leaves out. */
import { clockNamed, viewOnClock } from './clocks.js';
import { button, element } from './dom.js';
import { showCounted, showInstant } from './notation.js';
import { SORTS, STYLES, USUAL_BANDS } from './view.js';

/** @type {(label: string, values: string[], current: string, action: (value: string) => void, words?: Record<string, string>) => import('./dom.js').Child} */
export function choices(label, values, current, action, words = {}) {
  const select = element('select', { id: label.replace(' ', '-') },
    ...values.map((value) => element('option', { value }, Object.hasOwn(words, value) ? words[value] : value)));
  select.value = current;
  select.onchange = () => action(select.value);
  return values.length > 1 && element('label', {}, label, select);
}

/** @param {import('./dom.js').Steering} steering */
function rankingControls({ profile, view, go }) {
  const counts = [...new Set([5, 10, USUAL_BANDS, 30, 60, view.bands])].sort((one, other) => one - other).map(String);
  const natural = profile.order !== 'none' || view.sort === 'size';
  const reverse = button('reverse', () => go({ reverse: view.reverse ? '' : '1' }), 'Reverse');
  reverse.setAttribute('aria-pressed', String(view.reverse !== ''));
  return [
    choices('Group by', profile.groupings.map(({ name }) => name), view.group, (group) => go({ group, band: '', skip: 0 }), { none: 'band' }),
    choices('Rank by', SORTS.filter((sort) => natural || sort !== 'size'), view.sort, (sort) => go({ sort }), { '': natural ? 'usual' : 'size' }),
    reverse,
    choices('Bands', counts, String(view.bands), (bands) => go({ bands: Number(bands) }), { 0: 'all' }),
    choices('Clock', profile.clocks.map(({ name }) => name), view.clock, (clock) => {
      const { from, to } = viewOnClock(profile, view, clock);
      go({ clock, from, to });
    }),
  ];
}

/**
 * For a finger, which does not drag. Each moves or scales the window by half its length.
 * @param {import('./dom.js').Steering} steering
 */
function zoomControls({ profile, view, go }) {
  const last = clockNamed(profile, view.clock).times.at(-1) ?? 0;
  const [from, to] = [view.from ?? 0, Math.min(view.to ?? last, last)];
  /** @type {[string, string, number, number][]} */
  const moves = [['earlier', '←', -0.5, -0.5], ['zoom out', '−', -0.5, 0.5], ['zoom in', '+', 0.25, -0.25], ['later', '→', 0.5, 0.5]];
  return view.clock !== 'census' && element('span', { class: 'zoom' }, ...moves.map(([name, sign, ...shares]) => {
    const length = (to - from) * (1 + shares[1] - shares[0]);
    const start = Math.max(0, Math.min(from + shares[0] * (to - from), last - length));
    const [early, late] = [start, start + length].map((time) => (view.clock === 'allocation' ? Math.round(time) : Number(time.toPrecision(7))));
    const made = button(name.replace(' ', '-'), () => go(length >= last ? { from: null, to: null } : { from: early, to: late }), sign);
    made.setAttribute('aria-label', name);
    return made;
  }));
}

/** @param {import('./dom.js').Steering} steering */
export function controls(steering) {
  const { page, plot, profile, view, go } = steering;
  return [
    ...(profile.leakRule ? rankingControls(steering) : []),
    plot.styles && !page.look.log && choices('Style', STYLES, view.style, (style) => go({ style })),
    zoomControls(steering),
  ];
}

/**
 * Each is a button that undoes it. `dormant` counts the bands that were hidden or isolated under another grouping.
 * @type {(steering: import('./dom.js').Steering, dormant: number) => import('./dom.js').Child[]}
 */
export function restrictions({ profile, view, go }, dormant) {
  /** @type {(time: number | null, otherwise: string) => string} */
  const moment = (time, otherwise) => (time === null ? otherwise : profile.panel.builds?.[Math.round(time)]?.label ?? showInstant(profile, view.clock, time));
  const kept = profile.clocks[0].times.length;
  return [
    (view.from !== null || view.to !== null) &&
      button('unzoom', () => go({ from: null, to: null }), `From ${moment(view.from, 'the start')} to ${moment(view.to, 'the end')} ×`),
    view.skip > 0 && button('unskip', () => go({ skip: 0 }), `Without the first ${showCounted(view.skip, 'band', 'bands')} ×`),
    view.only.length > 0 && button('unisolate', () => go({ only: [] }), `Only ${showCounted(view.only.length, 'band', 'bands')} ×`),
    view.hide.length > 0 && button('unhide', () => go({ hide: [] }), `${showCounted(view.hide.length, 'band', 'bands')} hidden ×`),
    dormant > 0 && element('span', { class: 'caution' },
      `What you hid or isolated (${showCounted(dormant, 'band', 'bands')}) is merged with others here, and so counts; it applies again under its own grouping.`),
    kept < profile.censuses && element('span', { class: 'caution' },
      `Thinned to ${kept.toLocaleString('en-US')} of ${showCounted(profile.censuses, 'census', 'censuses')}, keeping the peaks. Means and rankings here are estimates; the command is exact.`),
  ];
}
