/** The stacked chart: its axes, shapes and markers. */
import { clockOf } from './answer.js';
import { axisUnit, magnitudeOf, showValue } from './notation.js';

/**
 * @typedef {d3.Selection<SVGSVGElement, undefined, null, undefined>} Svg
 *
 * @typedef {((value: number) => number) & d3.ScaleLinear<number, number>} Scale never undefined, here
 *
 * @typedef {object} Plot
 * @property {Svg} svg
 * @property {Scale} x
 * @property {Scale} y
 * @property {(index: number) => number[]} edges from the top of the stack to its bottom; or each line
 */

const MARGIN = { top: 34, right: 10, bottom: 42, left: 62 };
const MAX_MARKERS = 200;

/** @type {(domain: number[], range: number[]) => Scale} */
export const linearScale = (domain, range) => /** @type {Scale} */ (d3.scaleLinear().domain(domain).range(range));

/**
 * The censuses with the highest and the lowest total in each pixel.
 * @param {import('./answer.js').Answer} answer
 * @param {(time: number) => number} x
 */
function thinned({ times, total }, x) {
  const kept = [0];
  for (let start = 0, end = 0; start < times.length; start = end) {
    let [low, high] = [start, start];
    for (; end < times.length && Math.floor(x(times[end])) === Math.floor(x(times[start])); end++) {
      if (total.values[end] < total.values[low]) low = end;
      if (total.values[end] > total.values[high]) high = end;
    }
    kept.push(Math.min(low, high), Math.max(low, high));
  }
  return [...new Set([...kept, times.length - 1])];
}

/** @type {(screen: import('./dom.js').Screen, top: number) => Plot['edges']} */
function edgesFor({ answer, view }, top) {
  return (index) => {
    const values = answer.bands.map((band) => band.values[index]);
    const total = answer.total.values[index];
    if (view.style === 'lines') return values;
    const edges = [total];
    for (const value of values) edges.push(edges[edges.length - 1] - value);
    if (view.style === 'percent') return edges.map((edge) => (100 * edge) / Math.max(total, 1));
    return view.style === 'stream' ? edges.map((edge) => edge + (top - total) / 2) : edges;
  };
}

/** @type {(scale: Scale, size: number, count: number) => number[]} */
const roundTicks = (scale, size, count) => d3.ticks(scale.domain()[0] / size, scale.domain()[1] / size, count);

/** @type {(plot: Plot, screen: import('./dom.js').Screen) => void} */
function drawAxes({ svg, x, y }, { profile, view }) {
  const [[left, right], [bottom]] = [x.range(), y.range()];
  const unit = view.style === 'percent' ? { name: '%', size: 1 } : magnitudeOf(profile, y.domain()[1]);
  for (const tick of roundTicks(y, unit.size, 6)) {
    const level = Math.round(y(tick * unit.size)) + 0.5;
    svg.append('path').attr('class', tick === 0 ? 'axis' : 'grid').attr('d', `M${left},${level}H${right}`);
    svg.append('text').attr('x', left - 7).attr('y', level + 4).attr('text-anchor', 'end').text(tick === 0 ? '0' : `${tick} ${unit.name}`);
  }
  const along = axisUnit(profile, view.clock, x.domain()[1] - x.domain()[0]);
  for (const tick of roundTicks(x, along.size, Math.max(2, (right - left) / 90))) {
    const place = Math.round(x(tick * along.size)) + 0.5;
    svg.append('path').attr('class', 'axis').attr('d', `M${place},${bottom}v5`);
    svg.append('text').attr('x', place).attr('y', bottom + 18).attr('text-anchor', 'middle').text(tick);
  }
  const name = { allocation: 'allocated so far', census: 'count' }[view.clock] ?? `${view.clock} time`;
  svg.append('text').attr('x', (left + right) / 2).attr('y', bottom + 36).attr('text-anchor', 'middle').text(`${name} (${along.name})`);
}

/**
 * Each band is filled down to the floor, so that no seam shows. A lone census is a bar.
 * @type {(plot: Plot, screen: import('./dom.js').Screen) => void}
 */
function drawBands({ svg, x, y, edges }, { answer, view, colourOf }) {
  const points = thinned(answer, x).map((index) => ({ x: x(answer.times[index]), edges: edges(index) }));
  if (points[0].x === points[points.length - 1].x) points.unshift({ ...points[0], x: points[0].x - 30 });
  answer.bands.forEach(({ name }, band) => {
    /** @type {[number, number][]} */
    const top = points.map((point) => [point.x, y(point.edges[band])]);
    const path = svg.append('path').attr('class', name.key === view.band ? 'band selected' : 'band');
    if (view.style === 'lines') {
      path.attr('d', d3.line()(top) ?? '').style('stroke', colourOf(name.key)).classed('line', true);
    } else {
      const area = d3.area().y0((_, i) => y(points[i].edges[answer.bands.length])).y1((point) => point[1]);
      path.attr('d', area(top) ?? '').style('fill', colourOf(name.key));
    }
  });
}

/**
 * Labels take the lower of two rows that has room, working from the right.
 * @type {(plot: Plot, screen: import('./dom.js').Screen) => void}
 */
function drawMarkers({ svg, x, y }, { profile, view }) {
  const [[from, to], [bottom, top]] = [x.domain(), y.range()];
  const all = clockOf(profile, view).markers.map((time, i) => ({ time, label: profile.markers[i].slice(0, 24) }))
    .filter(({ time }) => time >= from && time <= to);
  const free = [x.range()[1], x.range()[1]];
  for (const { time, label } of all.filter((_, i) => i % Math.ceil(all.length / MAX_MARKERS) === 0).reverse()) {
    const place = Math.round(x(time)) + 0.5;
    const width = 7 * label.length + 8;
    const leftward = place + width > x.range()[1];
    const row = free.findIndex((edge) => (leftward ? place : place + width) <= edge);
    const end = row < 0 && all.length > 24 ? top + 5 : bottom;
    svg.append('path').attr('class', 'marker').attr('d', `M${place},${top - 14 * (row + 1)}V${end}`);
    if (row < 0) continue;
    svg.append('text').attr('class', 'strong').attr('x', place + (leftward ? -4 : 4)).attr('y', top - 4 - 14 * row)
      .attr('text-anchor', leftward ? 'end' : 'start').text(label);
    free[row] = leftward ? place - width : place;
    free[0] = Math.min(free[0], place);
  }
}

/** @type {(plot: Plot, screen: import('./dom.js').Screen) => void} */
function drawPeak({ svg, x, y, edges }, { profile, answer }) {
  const index = answer.total.values.indexOf(answer.total.peak);
  const [across, up] = [x(answer.times[index]), y(edges(index)[0])];
  const leftward = across > x.range()[1] - 110;
  svg.append('circle').attr('class', 'peak').attr('cx', across).attr('cy', up).attr('r', 3);
  svg.append('text').attr('class', 'strong bold').attr('x', across + (leftward ? -7 : 7)).attr('y', up - 6)
    .attr('text-anchor', leftward ? 'end' : 'start').text(`peak ${showValue(profile, answer.total.peak)}`);
}

/** @type {(screen: import('./dom.js').Screen, width: number) => Plot} */
export function drawPlot(screen, width) {
  const { answer, view, profile } = screen;
  const height = Math.round(Math.max(300, Math.min(480, 0.6 * width)));
  const last = answer.times[answer.times.length - 1];
  const from = view.from ?? (answer.times[0] > last / 2 && answer.times[0] < last ? answer.times[0] : 0);
  const to = Math.min(view.to ?? last, clockOf(profile, view).times.at(-1) ?? last);
  const tallest = view.style === 'lines' ? d3.max(answer.bands, (band) => band.peak) ?? 1 : answer.total.peak;
  const top = view.style === 'percent' ? 100 : Math.max(1, 1.08 * tallest);
  const plot = {
    svg: /** @type {Svg} */ (d3.create('svg')).attr('viewBox', `0 0 ${width} ${height}`).attr('aria-hidden', 'true'),
    x: linearScale([to > from ? from : to - 1, to], [MARGIN.left, width - MARGIN.right]),
    y: linearScale([0, top], [height - MARGIN.bottom, MARGIN.top]),
    edges: edgesFor(screen, top),
  };
  drawAxes(plot, screen);
  drawBands(plot, screen);
  drawMarkers(plot, screen);
  if (view.style === 'area' || view.style === 'stream') drawPeak(plot, screen);
  return plot;
}
