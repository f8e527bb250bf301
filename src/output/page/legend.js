/** The words around the chart: its headline, its legend, and the band that is selected. */
import { REMAINDER } from './answer.js';
import { button, element, swatch } from './dom.js';
import { isGrowing, knownRate } from './growth.js';
import { overlaysOf } from './marks.js';
import { showChange, showCounted, showMoment, showRate, showValue } from './notation.js';
import { openBand } from './pointing.js';
import { isFound, showRise, sparkline } from './table.js';

/** @typedef {import('./rank.js').Series} Entry */

/** @type {(profile: import('./data.js').Profile, series: Entry) => string} */
function showGrowth(profile, series) {
  if (series.growth === null) return profile.leakRule ? 'no verdict' : '';
  return [series.growth.trend.replaceAll('-', ' '), isGrowing(series) && showRate(profile, series.growth.rate)].filter(Boolean).join(' ');
}

/** @param {import('./dom.js').Screen} screen */
export function headline({ page, profile, view, answer: { total, times, all } }) {
  const zoomed = view.from !== null || view.to !== null;
  if (profile.panel.builds) return [];
  const peak = `${showValue(profile, total.peak)} at ${showMoment(profile, view.clock, times[total.values.indexOf(total.peak)])}`;
  const subject = view.group === 'none' || !profile.leakRule ? profile.panel.subject : `Heap by ${view.group.replace('own', 'own code').replace('-', ' ')}`;
  /** @param {string} figures */
  const summary = (figures) => page.look.headline && element('p', { class: 'muted' }, element('b', { class: 'subject' }, subject), figures);
  if (!profile.leakRule) return [summary(zoomed ? `Highest in this window: ${peak}` : profile.panel.headline)];
  const risen = all.filter(({ change }) => change > 0.01 * total.peak).sort((one, other) => other.change - one.change).slice(0, 3);
  const growing = all.filter(isGrowing).sort((one, other) => knownRate(other) - knownRate(one)).slice(0, 3);
  const leaks = growing.map((series) => [series.name.title, series.name.location].filter(Boolean).join(' at ')).join('; ') ||
    (isGrowing(total) && 'the heap as a whole');
  return [
    summary(`Peak ${peak} · mean ${showValue(profile, total.mean)} · ${showCounted(times.length, 'census', 'censuses')}`),
    zoomed && risen.length > 0 && element('p', { class: 'bold' }, `Rose most here: ${risen.map(({ name, change }) => `${name.title} (${showChange(profile, change)})`).join(', ')}`),
    leaks && element('p', { class: 'alert' }, `Growing: ${leaks}`),
  ];
}

/** @type {(screen: import('./dom.js').Screen, series: Entry, figure: string, index: number) => HTMLElement} */
function legendRow(screen, series, figure, index) {
  const { profile, view, colourOf } = screen;
  const { key, title, detail } = series.name;
  const row = button(`legend-${index}`, () => openBand(screen, key), swatch(colourOf(key)),
    element('span', { class: 'name' }, element('span', {}, title),
      element('small', { class: 'detail' }, isGrowing(series) && element('b', { class: 'alert' }, '↗ growing '),
        key === REMAINDER && profile.leakRule ? 'click to open' : !title.includes(`(${detail})`) && detail)),
    element('span', { class: 'cell' }, figure));
  row.setAttribute('aria-pressed', String(key === view.band));
  row.classList.toggle('found', view.search !== '' && isFound(profile, series.name, view.search));
  row.title = title;
  return row;
}

/** @param {import('./dom.js').Screen} screen */
export function legend(screen) {
  const { profile, view, answer, beside } = screen;
  const byChange = view.sort === 'change' && profile.leakRule !== null;
  /** @type {(run: import('./dom.js').Screen, key: string) => string} */
  const figureOf = (run, key) => {
    const series = run.answer.bands.find(({ name }) => name.key === key);
    return !series ? '–' : byChange ? showRise(profile, series) : showValue(profile, series.peak);
  };
  const gone = beside?.answer.bands.filter(({ name }) => !answer.bands.some((band) => band.name.key === name.key)) ?? [];
  return [
    element('small', { class: 'heading' }, byChange ? 'change' : beside ? 'peak, before and now' : 'peak'),
    ...overlaysOf(screen).map(({ label, dashes }) => element('p', {}, element('span', { class: dashes ? 'stroke dashed' : 'stroke' }), label)),
    ...[...answer.bands, ...gone.map((series) => ({ ...series, growth: null }))].map((series, i) =>
      legendRow(screen, series, (beside ? [beside, screen] : [screen]).map((run) => figureOf(run, series.name.key)).join(' → '), i)),
  ];
}

/** @param {import('./dom.js').Screen} screen */
export function selection({ plot, profile, view, answer, beside, colourOf, go }) {
  const series = [...answer.all, ...beside?.answer.all ?? []].find(({ name }) => name.key === view.band);
  if (!series) return [];
  const { name } = series;
  const callers = (name.stack ?? []).slice(1).map((frame) => profile.frames[frame]);
  const facts = {
    source: name.location,
    'full name': name.key !== name.title && name.key,
    'called by': callers.map(({ label, location }) => `${label}  ${location}`).join('\n'),
    about: name.stack ? '' : name.detail,
    module: [name.module, name.package].filter(Boolean).join(' in '),
    type: [name.type, name.closure_type].filter(Boolean).join(', '),
    size: `peak ${showValue(profile, series.peak)}${profile.panel.form === 'stems' ? '' : ` · mean ${showValue(profile, series.mean)} · change ${showRise(profile, series)}`}`,
    growth: showGrowth(profile, series),
  };
  const own = answer.all.includes(series);
  return [
    element('h2', {}, swatch(colourOf(name.key)), name.title),
    element('dl', {}, ...Object.entries(facts).flatMap(([term, text]) => (text ? [element('dt', {}, term), element('dd', {}, text)] : []))),
    sparkline((own ? answer : beside?.answer ?? answer).times, series, colourOf(name.key), 300),
    ...(plot.ranks && name.key !== REMAINDER ? [button('isolate', () => go({ only: [name.key], skip: 0 }), 'Isolate'),
      button('hide', () => go({ hide: [...view.hide, name.key], band: '' }), 'Hide')] : []),
    button('close', () => go({ band: '' }), 'Close'),
  ];
}
