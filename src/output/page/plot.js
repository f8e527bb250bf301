/** Draws any series over time: a stack, lines, or stems. A baseline's is drawn above, on the same axes. */
import { CHARACTER, drawAxes, valueTicks, valueTitle } from './axes.js';
import { clockNamed, convertTime } from './clocks.js';
import { drawMarkers, drawOverlays, drawPeak, overlaysOf } from './marks.js';

/**
 * @typedef {d3.Selection<SVGSVGElement, undefined, null, undefined>} Svg
 * @typedef {((value: number) => number) & d3.ScaleContinuousNumeric<number, number>} Scale never undefined, here
 * @typedef {import('./dom.js').Screen} Screen
 *
 * @typedef {object} Drawn
 * @property {Screen} screen
 * @property {Svg} svg
 * @property {Svg} data clipped to the axes
 * @property {Scale} x
 * @property {Scale} y
 * @property {(index: number) => number[]} edges from the top of the stack to its bottom; or each line
 */

const MARGIN = { top: 34, right: 12, bottom: 42 };

/** @type {(domain: number[], range: number[]) => Scale} */
export const linearScale = (domain, range) => /** @type {Scale} */ (/** @type {unknown} */ (d3.scaleLinear().domain(domain).range(range)));

/** @param {Screen} screen */
export const isStacked = ({ profile, view }) => profile.panel.form === 'stack' && view.style !== 'lines';

/**
 * The times with the highest and the lowest total in each pixel.
 * @type {(answer: import('./answer.js').Answer, x: Scale) => number[]}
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

/** @type {(screen: Screen, top: number) => Drawn['edges']} */
function edgesFor(screen, top) {
  const { answer, view } = screen;
  return (index) => {
    const values = answer.bands.map((band) => band.values[index]);
    const total = answer.total.values[index];
    if (!isStacked(screen)) return values;
    const edges = [total];
    for (const value of values) edges.push(edges[edges.length - 1] - value);
    if (view.style === 'percent') return edges.map((edge) => (100 * edge) / Math.max(total, 1));
    return view.style === 'stream' ? edges.map((edge) => edge + (top - total) / 2) : edges;
  };
}

/**
 * An amount belongs to the interval before its time, and a stepped value holds until the next.
 * @param {import('./data.js').Profile} profile
 */
const curveOf = ({ rates, panel }) => (rates ? d3.curveStepBefore : panel.stepped ? d3.curveStepAfter : d3.curveLinear);

/**
 * Each band of a stack is filled down to the floor, so that no seam shows. A lone census is a bar.
 * @param {Drawn} drawn
 */
function drawBands({ screen, data, x, y, edges }) {
  const { profile, answer, view, colourOf } = screen;
  const { form, builds } = profile.panel;
  const points = (form === 'stems' ? [...answer.times.keys()] : thinned(answer, x)).map((index) => ({ x: x(answer.times[index]), edges: edges(index) }));
  if (form === 'stack' && points[0].x === points[points.length - 1].x) points.unshift({ ...points[0], x: points[0].x - 30 });
  answer.bands.forEach(({ name }, band) => {
    /** @type {[number, number][]} */
    const top = points.filter((point) => form === 'stack' || point.edges[band] > 0).map((point) => [point.x, y(point.edges[band])]);
    const area = d3.area().curve(curveOf(profile)).y0((_, i) => (isStacked(screen) ? y(points[i].edges[answer.bands.length]) : y.range()[0])).y1((point) => point[1]);
    if (form === 'nested' && !builds) data.append('path').attr('class', 'wash').attr('d', area(top) ?? '').style('fill', colourOf(name.key));
    const path = data.append('path').attr('class', name.key === view.band ? 'band selected' : 'band');
    if (isStacked(screen)) {
      path.attr('d', area(top) ?? '').style('fill', colourOf(name.key));
    } else {
      const outline = form === 'stems' ? top.map(([across, up]) => `M${across},${y.range()[0]}V${Math.min(up, y.range()[0] - 1)}`).join('') : d3.line().curve(curveOf(profile))(top);
      path.attr('d', outline ?? '').style('stroke', colourOf(name.key)).classed('line', true);
    }
    for (const [across, up] of builds && top.length <= 120 ? top : []) data.append('circle').attr('cx', across).attr('cy', up).attr('r', 3).style('fill', colourOf(name.key));
  });
}

/** @type {(screens: Screen[]) => [number, number]} */
function timeExtent(screens) {
  const { page, profile, view } = screens[screens.length - 1];
  const [first, last] = [Math.min(...screens.map(({ answer }) => answer.times[0])), Math.max(...screens.map((one) => clockNamed(one.profile, view.clock).times.at(-1) ?? 0))];
  const limit = page.look.x_max > 0 ? convertTime(page.heap, page.look.x_max, profile.panel.clock, view.clock) : null;
  const from = view.from ?? (first > last / 2 && first < last ? first : 0);
  const to = view.to === null ? limit ?? last : Math.min(view.to, last);
  if (profile.panel.builds) return [from - 0.5, to + 0.5];
  return [to > from ? from : to - 1, to];
}

/** @type {(screens: Screen[]) => [number, number]} */
function valueExtent(screens) {
  const { page: { look }, view, profile } = screens[screens.length - 1];
  if (view.style === 'percent') return [0, 100];
  const tallest = Math.max(...screens.flatMap((screen) => [
    isStacked(screen) ? screen.answer.total.peak : d3.max(screen.answer.bands, (band) => band.peak) ?? 1,
    ...overlaysOf(screen).map(({ values }) => d3.max(values) ?? 0)]));
  const top = look.y_max > 0 && !profile.durations && !profile.bare ? look.y_max : Math.max(1, (look.log ? 1.5 : screens.length > 1 ? 1.2 : 1.1) * tallest);
  const least = d3.min(screens.flatMap(({ answer }) => answer.bands), ({ values }) => values.reduce((low, value) => (value > 0 && value < low ? value : low), top));
  return [look.log ? Math.max((least ?? 1) / 2, top / 1e6) : 0, top];
}

/** @type {(subject: Screen, width: number) => Drawn[]} */
export function drawPlots(subject, width) {
  const screens = subject.beside ? [subject.beside, subject] : [subject];
  const height = Math.round(Math.max(300, Math.min(480, 0.6 * width)) * (subject.beside ? 0.66 : 1));
  const [bottom, top] = valueExtent(screens);
  const ticks = valueTicks(subject, bottom, top, height);
  const left = 10 + CHARACTER * Math.max(3, ...ticks.map(({ label }) => label.length)) + (valueTitle(subject.page.look, subject.profile) ? 16 : 0);
  const range = [height - MARGIN.bottom, MARGIN.top];
  const x = linearScale(timeExtent(screens), [left, width - MARGIN.right]);
  const y = bottom > 0 ? /** @type {Scale} */ (/** @type {unknown} */ (d3.scaleLog().domain([bottom, top]).range(range).clamp(true))) : linearScale([0, top], range);
  return screens.map((screen) => {
    const svg = /** @type {Svg} */ (d3.create('svg')).attr('viewBox', `0 0 ${width} ${height}`).attr('aria-hidden', 'true');
    const box = { x: left, y: MARGIN.top, width: width - MARGIN.right - left + 1, height: range[0] - MARGIN.top };
    const drawn = { screen, svg, data: svg, x, y, edges: edgesFor(screen, top) };
    drawAxes(drawn, screen, ticks);
    drawn.data = svg.append('svg').attr('viewBox', Object.values(box).join(' '));
    for (const [name, value] of Object.entries(box)) drawn.data.attr(name, value);
    drawBands(drawn);
    drawOverlays(drawn, screen);
    drawMarkers(drawn, screen);
    if (isStacked(screen) && screen.view.style !== 'percent' && screen.profile.panel.marks_peak) drawPeak(drawn, screen);
    return drawn;
  });
}
