/** The two axes of a plot: their ticks, in words that fit. */
import { axisUnit, isLateTime, magnitudeOf, showClockTime, showValue } from './notation.js';

/** @typedef {{ at: number, label: string }} Tick */

const CLOCK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600];
/** A little more than the width of a character, in px. */
export const CHARACTER = 7;

/** @type {(question: import('./question.js').Question, notation: import('./notation.js').Notation, extent: number[], height: number) => Tick[]} */
export function valueTicks({ look, style }, notation, [bottom, top], height) {
  const count = Math.max(3, Math.round(height / 70));
  if (look.log) {
    const base = magnitudeOf(notation, 2048).size === 1024 ? 2 : 10;
    const [low, high] = [Math.ceil(Math.log(bottom) / Math.log(base)), Math.log(top) / Math.log(base)];
    return d3.range(low, high, Math.ceil((high - low) / count)).map((power) => ({ at: base ** power, label: showValue(notation, base ** power).replace('.0 ', ' ') }));
  }
  const { name, size } = style === 'percent' ? { name: '%', size: 1 } : magnitudeOf(notation, top);
  const unit = notation.unit ? '' : `${name}${notation.rates ? '/s' : ''}`;
  return d3.ticks(0, top / size, count).filter((tick) => size > 1 || Number.isInteger(tick))
    .map((tick) => ({ at: tick * size, label: tick === 0 ? '0' : `${tick.toLocaleString('en-US')} ${unit}`.trim() }));
}

/** @type {(labels: string[], from: number, to: number, width: number) => Tick[]} */
function buildTicks(labels, from, to, width) {
  const shown = labels.map((label, at) => ({ at, label: label.length > 10 ? `${label.slice(0, 9)}…` : label })).filter(({ at }) => at >= from && at <= to);
  const stride = Math.ceil((shown.length * (CHARACTER * (d3.max(shown, ({ label }) => label.length) ?? 0) + 14)) / width);
  return shown.filter((_, i) => i % stride === 0);
}

/**
 * A short stretch of a long run is read off a clock, since its hours would need many decimals.
 * @type {(clock: string, pane: import('./screen.js').Pane, from: number, to: number, width: number) => { ticks: Tick[], title: string }}
 */
function timeTicks(clock, { notation, panel }, from, to, width) {
  const count = Math.max(2, width / 90);
  const name = { allocation: 'allocated so far', census: 'count' }[clock] ?? `${clock} time`;
  if (panel.builds) return { ticks: buildTicks(panel.builds.map(({ label }) => label), from, to, width), title: 'build' };
  if (isLateTime(notation, clock, to) && to - from < to / 2) {
    const wanted = d3.tickStep(from, to, count);
    const step = wanted < 1 ? wanted : CLOCK_STEPS.find((one) => one >= (to - from) / count) ?? 86400;
    const decimals = Math.max(0, -Math.floor(Math.log10(step)));
    return { ticks: d3.range(Math.ceil(from / step) * step, to, step).map((at) => ({ at, label: showClockTime(at, decimals) })), title: `${name} (h:mm:ss)` };
  }
  const unit = axisUnit(notation, clock, to);
  const ticks = d3.ticks(from / unit.size, to / unit.size, count).map((tick) => ({ at: tick * unit.size, label: tick.toLocaleString('en-US', { maximumFractionDigits: 9 }) }));
  return { ticks, title: notation.along ? unit.name : `${name} (${unit.name})` };
}

/** @type {(drawn: import('./plot.js').Drawn, values: Tick[]) => void} */
export function drawAxes({ screen, pane, svg, x, y }, values) {
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  const { look, clock } = screen.question;
  for (const { at, label } of values) {
    const level = Math.round(y(at)) + 0.5;
    svg.append('path').attr('class', 'grid').attr('d', `M${left},${level}H${right}`);
    svg.append('text').attr('x', left - 7).attr('y', level + 4).attr('text-anchor', 'end').text(label);
  }
  svg.append('path').attr('class', 'axis').attr('d', `M${left},${bottom + 0.5}H${right}`);
  const { ticks, title } = timeTicks(clock, pane, x.domain()[0], x.domain()[1], right - left);
  for (const { at, label } of ticks) {
    const [place, half] = [Math.round(x(at)) + 0.5, (CHARACTER * label.length) / 2];
    svg.append('path').attr('class', 'axis').attr('d', `M${place},${bottom}v5`);
    svg.append('text').attr('x', Math.max(half, Math.min(place, right + 10 - half))).attr('y', bottom + 18).attr('text-anchor', 'middle').text(label);
  }
  svg.append('text').attr('x', (left + right) / 2).attr('y', bottom + 36).attr('text-anchor', 'middle').text(look.x_label ?? title);
  svg.append('text').attr('transform', `translate(11,${(top + bottom) / 2}) rotate(-90)`).attr('text-anchor', 'middle').text(valueTitle(look, pane));
}

/** @type {(look: import('./data.js').Look, pane: import('./screen.js').Pane) => string} */
export const valueTitle = (look, { notation, panel }) => look.y_label ?? (notation.bare ? panel.quantity : notation.unit);
