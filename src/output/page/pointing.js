/** Asking the chart by mouse, finger or keys: the values at a moment, a zoom, a band. */
import { element, fill } from './dom.js';
import { focusNext } from './focus.js';
import { isStacked } from './plot.js';
import { REMAINDER } from './stack.js';
import { nearestIndex, tipAt } from './tip.js';

/**
 * @typedef {import('./plot.js').Drawn} Drawn
 * @typedef {{ show: (time: number | null, key?: string) => void, span: (from: number, to: number) => void }} Cursor
 */

const LEAST_DRAG = 5;
const STEM_REACH = 4;
const NARROW = 520;

/**
 * The remainder opens by hiding the bands beside it, so that it holds the same ones in any window.
 * @type {(screen: import('./screen.js').Screen, key: string) => void}
 */
export function openBand({ plot, question, panes, lead, go }, key) {
  if (key === REMAINDER && plot.ranks && lead.timeline !== null) {
    const others = panes.flatMap(({ answer, timeline }) => (timeline ? answer.bands.map(({ name }) => name.key) : [])).filter((one) => one !== REMAINDER);
    go({ hide: [...new Set([...question.hide, ...others])], band: '' });
  } else if (key === question.band) {
    go({ band: '' });
  } else {
    focusNext('#selection');
    go({ band: key });
  }
}

/**
 * To about a thousandth of its length, so that the command stays short.
 * @type {(screen: import('./screen.js').Screen, from: number, to: number) => void}
 */
function zoomTo({ question: { clock }, panes, go }, from, to) {
  const step = Math.max(10 ** Math.floor(Math.log10((to - from) / 100)), ['allocation', 'build'].includes(clock) ? 1 : 1e-9);
  if (clock !== 'census' && panes.some(({ answer }) => answer.times.some((time) => time >= from && time <= to))) {
    go({ from: Math.max(0, Math.floor(from / step) * step), to: Math.ceil(to / step) * step });
  }
}

/**
 * Of stems, the tallest that is near.
 * @type {(drawn: Drawn, across: number) => number}
 */
function indexAt({ pane: { answer, panel }, x }, across) {
  const near = panel.form === 'stems'
    ? d3.range(d3.bisectLeft(answer.times, x.invert(across - STEM_REACH)), d3.bisectRight(answer.times, x.invert(across + STEM_REACH))) : [];
  const tallest = near[d3.scan(near, (one, other) => answer.total.values[other] - answer.total.values[one]) ?? 0];
  return tallest ?? nearestIndex(answer.times, x.invert(across));
}

/** @type {(drawn: Drawn, across: number, up: number) => string} */
function bandAt({ screen, pane, x, y, edges }, across, up) {
  const { times, bands, intervals } = pane.answer;
  const time = x.invert(across);
  const after = Math.min(d3.bisectLeft(times, time), times.length - 1);
  const before = Math.max(after - 1, 0);
  const share = times[after] > times[before] && !intervals ? Math.min(1, (time - times[before]) / (times[after] - times[before])) : 1;
  const later = edges(after);
  const levels = edges(before).map((edge, i) => y(edge + share * (later[i] - edge)));
  const band = isStacked(screen) ? levels.findIndex((level, i) => level <= up && up < levels[i + 1])
    : d3.scan(levels, (one, other) => Math.abs(one - up) - Math.abs(other - up)) ?? -1;
  return bands[band]?.name.key ?? '';
}

/**
 * The values stay within the chart, and on the screen.
 * @type {(holder: HTMLElement, plots: Drawn[]) => Cursor}
 */
function addCursor(holder, plots) {
  const { screen, x, y } = plots[plots.length - 1];
  const [spans, lines] = ['span', 'cursor'].map((style) => plots.map(({ svg }) => svg.append('path').attr('class', style)));
  const tip = holder.appendChild(element('div', { class: 'tip', role: 'status', hidden: '' }));
  const [bottom, top] = y.range();
  return {
    span: (from, to) => spans.forEach((span) => span.attr('d', `M${from},${bottom}V${top}H${to}V${bottom}Z`)),
    show: (time, key = '') => {
      lines.forEach((line) => line.attr('d', time === null ? '' : `M${x(time)},${bottom}V${top}`));
      tip.hidden = time === null;
      fill(tip, time === null ? [] : tipAt(screen, time, key, holder.clientWidth < NARROW ? 6 : 16));
      const [place, box] = [x(time ?? 0), holder.getBoundingClientRect()];
      const left = place > box.width / 2 ? place - tip.offsetWidth - 14 : place + 14;
      tip.style.left = `${Math.max(0, Math.min(left, box.width - tip.offsetWidth))}px`;
      tip.style.top = `${Math.max(4 - box.top, Math.min(30, innerHeight - box.top - tip.offsetHeight - 4))}px`;
    },
  };
}

/**
 * A mouse drags to zoom and clicks for a band. A finger only reads, so that a swipe scrolls the page.
 * @type {(drawn: Drawn, cursor: Cursor) => void}
 */
function listenToPointer(drawn, cursor) {
  const node = /** @type {SVGSVGElement} */ (drawn.svg.node());
  const [left, right] = drawn.x.range();
  /** @type {number | null} */
  let start = null;
  /** @param {PointerEvent} event */
  const place = ({ clientX, clientY }) => {
    const box = node.getBoundingClientRect();
    return [Math.max(left, Math.min(right, clientX - box.left)), clientY - box.top];
  };
  node.onpointermove = (event) => {
    const [across, up] = place(event);
    cursor.show(drawn.pane.answer.times[indexAt(drawn, across)] ?? drawn.x.invert(across), bandAt(drawn, across, up));
    if (start !== null) cursor.span(start, across);
  };
  node.onpointerdown = (event) => {
    start = event.pointerType === 'mouse' && event.button === 0 ? place(event)[0] : null;
    if (start !== null) node.setPointerCapture(event.pointerId);
    node.onpointermove?.(event);
  };
  node.onpointerup = (event) => {
    const [[across, up], from] = [place(event), start];
    start = null;
    cursor.span(0, 0);
    if (from !== null && Math.abs(across - from) >= LEAST_DRAG) zoomTo(drawn.screen, drawn.x.invert(Math.min(from, across)), drawn.x.invert(Math.max(from, across)));
    else if (from !== null && bandAt(drawn, across, up)) openBand(drawn.screen, bandAt(drawn, across, up));
  };
  node.onpointercancel = () => cursor.show(null);
  node.onpointerleave = (event) => event.pointerType === 'mouse' && cursor.show(null);
}

/** @type {(holder: HTMLElement, drawn: Drawn, cursor: Cursor) => void} */
function listenToKeys(holder, { screen, x }, cursor) {
  const [from, to] = x.domain();
  const inSight = screen.panes.map(({ answer }) => answer.times.filter((time) => time >= from && time <= to));
  const own = inSight[inSight.length - 1];
  const times = [...own, ...inSight[0].filter((time) => time > (own.at(-1) ?? -1))]; // a baseline may go on for longer
  let [index, mark] = [-1, -1];
  holder.onblur = () => cursor.show(null);
  holder.onkeydown = (event) => {
    const stride = Math.ceil(times.length / 10);
    const step = { ArrowLeft: -1, ArrowRight: 1, PageUp: -stride, PageDown: stride, Home: -Infinity, End: Infinity }[event.key];
    if (times.length === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      event.preventDefault();
      index = Math.max(0, Math.min(times.length - 1, index + step));
      cursor.show(times[index]);
      if (mark >= 0) cursor.span(x(times[mark]), x(times[index]));
    } else if (event.key === 'Enter' && mark >= 0 && mark !== index) {
      zoomTo(screen, times[Math.min(mark, index)], times[Math.max(mark, index)]);
    } else if (event.key === 'Enter') {
      mark = index;
    }
  };
}

/**
 * All the plots are under one cursor.
 * @type {(holder: HTMLElement, plots: Drawn[]) => void}
 */
export function makePointable(holder, plots) {
  const cursor = addCursor(holder, plots);
  plots.forEach((drawn) => listenToPointer(drawn, cursor));
  listenToKeys(holder, plots[0], cursor);
}
