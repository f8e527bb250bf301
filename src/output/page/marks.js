/** What is drawn over the bands: markers, the runtime's own sizes, and the peak. */
import { CHARACTER } from './axes.js';
import { showValue } from './notation.js';

const MAX_MARKERS = 200;
const OVERLAY_DASHES = ['', '6 3', '2 3', '8 3 2 3'];

/**
 * Labels take the lower of two rows that has room, working from the right.
 * @type {(drawn: import('./plot.js').Drawn) => void}
 */
export function drawMarkers({ pane, svg, x, y }) {
  const [[from, to], [bottom, top]] = [x.domain(), y.range()];
  const all = pane.markers.filter(({ time }) => time >= from && time <= to);
  const free = [x.range()[1], x.range()[1]];
  for (const { time, label } of all.filter((one, i) => one.noted || i % Math.ceil(all.length / MAX_MARKERS) === 0).reverse()) {
    const place = Math.round(x(time)) + 0.5;
    const width = CHARACTER * Math.min(label.length, 24) + 8;
    const leftward = place + width > x.range()[1];
    const row = free.findIndex((edge) => (leftward ? place : place + width) <= edge);
    const end = row < 0 && all.length > 24 ? top + 5 : bottom;
    svg.append('path').attr('class', 'marker').attr('d', `M${place},${top - 14 * (row + 1)}V${end}`);
    if (row < 0) continue;
    svg.append('text').attr('class', 'strong').attr('x', place + (leftward ? -4 : 4)).attr('y', top - 4 - 14 * row)
      .attr('text-anchor', leftward ? 'end' : 'start').text(label.length > 24 ? `${label.slice(0, 23)}…` : label);
    free[row] = leftward ? place - width : place;
    free[0] = Math.min(free[0], place);
  }
}

/** @type {(screen: import('./screen.js').Screen, pane: import('./screen.js').Pane) => (import('./stack.js').Overlay & { dashes: string })[]} */
export function overlaysOf({ question }, { answer }) {
  return (['percent', 'stream'].includes(question.style) ? [] : answer.overlays).map((overlay, i) => ({ ...overlay, dashes: OVERLAY_DASHES[i] }));
}

/** @param {import('./plot.js').Drawn} drawn */
export function drawOverlays({ screen, pane, data, x, y }) {
  for (const { times, values, dashes } of overlaysOf(screen, pane)) {
    data.append('path').attr('class', 'overlay').attr('stroke-dasharray', dashes).attr('d', d3.line()(times.map((time, i) => [x(time), y(values[i])])) ?? '');
  }
}

/** @param {import('./plot.js').Drawn} drawn */
export function drawPeak({ pane: { notation, answer }, svg, x, y, edges }) {
  const index = answer.total.values.indexOf(answer.total.peak);
  const [across, up] = [x(answer.times[index]), y(edges(index)[0])];
  if (across < x.range()[0] || across > x.range()[1] || up < y.range()[1]) return;
  const leftward = across > x.range()[1] - 130;
  svg.append('circle').attr('class', 'peak').attr('cx', across).attr('cy', up).attr('r', 3);
  svg.append('text').attr('class', 'strong bold').attr('x', across + (leftward ? -7 : 7)).attr('y', up - 6)
    .attr('text-anchor', leftward ? 'end' : 'start').text(`peak ${showValue(notation, answer.total.peak)}`);
}
