/** Asking the chart by pointing, or by keys: the values at a census, a zoom, a band. */
import { REMAINDER } from './answer.js';
import { element, swatch } from './dom.js';
import { showMoment, showValue } from './notation.js';

const LISTED_VALUES = 16;

/** @type {(screen: import('./dom.js').Screen, key: string) => void} */
export function openBand({ view, answer, go }, key) {
  go(key === REMAINDER ? { skip: view.skip + answer.bands.length - 1, band: '' } : { band: key === view.band ? '' : key });
}

/**
 * To about a thousandth of its length, so that the command stays short.
 * @type {(screen: import('./dom.js').Screen, from: number, to: number) => void}
 */
function zoomTo({ view, answer, go }, from, to) {
  const step = Math.max(10 ** Math.floor(Math.log10((to - from) / 100)), view.clock === 'allocation' ? 1 : 1e-9);
  if (view.clock !== 'census' && answer.times.some((time) => time >= from && time <= to)) {
    go({ from: Math.max(0, Math.floor(from / step) * step), to: Math.ceil(to / step) * step });
  }
}

/** @type {(screen: import('./dom.js').Screen, index: number, pointed: number) => Node[]} */
function valuesAt({ profile, view, answer, colourOf }, index, pointed) {
  const rows = answer.bands.map(({ name, values }, band) => (band < LISTED_VALUES || band === pointed) && values[index] > 0 &&
    element('div', { class: band === pointed ? 'pointed' : '' }, swatch(colourOf(name.key)),
      element('span', {}, name.title), element('span', {}, showValue(profile, values[index]))));
  const heading = element('div', { class: 'pointed' }, element('span', {}, `At ${showMoment(profile, view.clock, answer.times[index])}`),
    element('span', {}, showValue(profile, answer.total.values[index])));
  return [heading, ...rows.filter((row) => row !== false)];
}

/** @type {(plot: import('./plot.js').Plot, screen: import('./dom.js').Screen, at: [number, number]) => { index: number, band: number }} */
function locate({ x, y, edges }, { answer, view }, [across, up]) {
  const { times } = answer;
  const time = x.invert(across);
  const after = Math.min(d3.bisectLeft(times, time), times.length - 1);
  const before = Math.max(after - 1, 0);
  const share = times[after] > times[before] ? Math.min(1, (time - times[before]) / (times[after] - times[before])) : 1;
  const later = edges(after);
  const levels = edges(before).map((edge, i) => y(edge + share * (later[i] - edge)));
  const band = view.style === 'lines'
    ? d3.scan(levels, (one, other) => Math.abs(one - up) - Math.abs(other - up)) ?? -1
    : levels.findIndex((level, i) => level <= up && up < levels[i + 1]);
  return { index: share < 0.5 ? before : after, band };
}

/** @type {(holder: HTMLElement, plot: import('./plot.js').Plot, screen: import('./dom.js').Screen) => (index: number, band: number) => void} */
function addCursor(holder, { svg, x, y }, screen) {
  const line = svg.append('path').attr('class', 'cursor');
  const tip = holder.appendChild(element('div', { class: 'tip', role: 'status', hidden: '' }));
  return (index, band) => {
    const place = x(screen.answer.times[index] ?? 0);
    line.attr('d', index < 0 ? '' : `M${place},${y.range()[0]}V${y.range()[1]}`);
    tip.hidden = index < 0;
    tip.replaceChildren(...(index < 0 ? [] : valuesAt(screen, index, band)));
    tip.style.left = `${Math.max(0, place > holder.clientWidth / 2 ? place - tip.offsetWidth - 14 : place + 14)}px`;
  };
}

/** @type {(holder: HTMLElement, plot: import('./plot.js').Plot, screen: import('./dom.js').Screen) => void} */
export function makePointable(holder, plot, screen) {
  const { svg, x, y } = plot;
  const { times, bands } = screen.answer;
  const show = addCursor(holder, plot, screen);
  const layer = svg.append('g');
  const pointed = () => locate(plot, screen, d3.mouse(/** @type {SVGGElement} */ (layer.node())));
  layer.call(d3.brushX().extent([[x.range()[0], y.range()[1]], [x.range()[1], y.range()[0]]]).on('end', () => {
    const [left, right] = d3.event.selection ?? [0, 0];
    if (right - left > 4) zoomTo(screen, x.invert(left), x.invert(right));
    else if (pointed().band >= 0) openBand(screen, bands[pointed().band].name.key);
  }));
  layer.on('mousemove.cursor', () => show(pointed().index, pointed().band)).on('mouseleave.cursor', () => show(-1, -1));
  let [cursor, mark] = [-1, -1];
  holder.onblur = () => show(-1, -1);
  holder.onkeydown = (event) => {
    const stride = Math.ceil(times.length / 10);
    const step = { ArrowLeft: -1, ArrowRight: 1, PageUp: -stride, PageDown: stride, Home: -Infinity, End: Infinity }[event.key];
    if (step) {
      event.preventDefault();
      cursor = Math.max(0, Math.min(times.length - 1, cursor + step));
      show(cursor, -1);
    } else if (event.key === 'Enter' && mark >= 0 && mark !== cursor) {
      zoomTo(screen, times[Math.min(mark, cursor)], times[Math.max(mark, cursor)]);
    } else if (event.key === 'Enter') {
      mark = cursor;
    }
  };
}
