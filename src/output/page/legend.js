/** The words around the chart: its headline, its legend, and the band that is selected. */
import { REMAINDER } from './answer.js';
import { button, element, swatch } from './dom.js';
import { isGrowing, knownRate } from './growth.js';
import { showChange, showCounted, showMoment, showRate, showValue } from './notation.js';
import { openBand } from './pointing.js';
import { sparkline } from './table.js';

/** @type {(profile: import('./data.js').Profile, series: import('./rank.js').Series) => string} */
function showGrowth(profile, series) {
  if (series.growth === null) return 'no verdict';
  return [series.growth.trend.replaceAll('-', ' '), isGrowing(series) && showRate(profile, series.growth.rate)].filter(Boolean).join(' ');
}

/** @param {import('./dom.js').Screen} screen */
export function headline({ profile, view, answer: { total, times, all } }) {
  const when = showMoment(profile, view.clock, times[total.values.indexOf(total.peak)]);
  const risen = all.filter(({ change }) => change > 0.01 * total.peak).sort((one, other) => other.change - one.change).slice(0, 3);
  const growing = all.filter(isGrowing).sort((one, other) => knownRate(other) - knownRate(one)).slice(0, 3);
  const leaks = growing.map((series) => [series.name.title, series.name.location].filter(Boolean).join(' at ')).join('; ') ||
    (isGrowing(total) && 'the heap as a whole');
  const zoomed = view.from !== null || view.to !== null;
  return [
    element('p', { class: 'muted' }, `Peak ${showValue(profile, total.peak)} at ${when} · mean ${showValue(profile, total.mean)} · ${showCounted(times.length, 'census', 'censuses')}`),
    zoomed && risen.length > 0 && element('p', { class: 'bold' }, `Rose most here: ${risen.map(({ name, change }) => `${name.title} (${showChange(profile, change)})`).join(', ')}`),
    leaks && element('p', { class: 'alert' }, `Growing: ${leaks}`),
  ];
}

/** @param {import('./dom.js').Screen} screen */
export function legend(screen) {
  const { profile, view, answer, colourOf } = screen;
  const byChange = view.sort === 'change';
  const rows = answer.bands.map((series, i) => {
    const { key, title, detail } = series.name;
    const row = button(`legend-${i}`, () => openBand(screen, key), swatch(colourOf(key)),
      element('span', { class: 'name' }, title, element('small', { class: 'alert' }, isGrowing(series) && ' growing'),
        element('small', { class: 'detail' }, key === REMAINDER ? 'click to open' : detail)),
      element('span', {}, byChange ? showChange(profile, series.change) : showValue(profile, series.peak)));
    row.setAttribute('aria-pressed', String(key === view.band));
    return row;
  });
  return [element('small', { class: 'heading' }, byChange ? 'change' : 'peak'), ...rows];
}

/** @param {import('./dom.js').Screen} screen */
export function selection({ profile, view, answer, colourOf, go }) {
  const series = answer.all.find(({ name }) => name.key === view.band);
  if (!series) return [];
  const { name } = series;
  const callers = (name.stack ?? []).slice(1).map((frame) => profile.frames[frame]);
  const facts = {
    source: name.location,
    'full name': name.key,
    'called by': callers.map(({ label, location }) => `${label}  ${location}`).join('\n'),
    about: name.stack ? '' : name.detail,
    module: [name.module, name.package].filter(Boolean).join(' in '),
    type: [name.type, name.closure_type].filter(Boolean).join(', '),
    size: `peak ${showValue(profile, series.peak)} · mean ${showValue(profile, series.mean)} · change ${showChange(profile, series.change)}`,
    growth: showGrowth(profile, series),
  };
  return [
    element('div', {},
      element('h2', {}, swatch(colourOf(name.key)), name.title),
      element('dl', {}, ...Object.entries(facts).flatMap(([term, text]) => (text ? [element('dt', {}, term), element('dd', {}, text)] : []))),
      button('isolate', () => go({ only: [name.key], skip: 0 }), 'Isolate'),
      button('hide', () => go({ hide: [...view.hide, name.key], band: '' }), 'Hide'),
      button('close', () => go({ band: '' }), 'Close')),
    sparkline(answer.times, series, colourOf(name.key), 400),
  ];
}
