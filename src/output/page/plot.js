/** Draws any series over time: a stack, lines, or stems. A baseline's is drawn above, on the same axes. */
import { CHARACTER, drawAxes, valueTicks, valueTitle } from './axes.js';
import { drawMarkers, drawOverlays, drawPeak, overlaysOf } from './marks.js';
import { lastTime } from './screen.js';

/**
 * @typedef {d3.Selection<SVGSVGElement, undefined, null, undefined>} Svg
 * @typedef {((value: number) => number) & d3.ScaleContinuousNumeric<number, number>} Scale never undefined, here
 * @typedef {import('./screen.js').Screen} Screen
 * @typedef {import('./screen.js').Pane} Pane
 *
 * @typedef {object} Drawn
 * @property {Screen} screen
 * @property {Pane} pane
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
export const isStacked = ({ lead, question }) => lead.panel.form === 'stack' && question.style !== 'lines';

/**
 * What is drawn for a value: the value itself, or its rate.
 * @type {(answer: import('./stack.js').Answer, series: import('./rank.js').Series, index: number) => number}
 */
export const heightAt = ({ intervals }, { values }, index) => (intervals ? intervals[index] && values[index] / intervals[index] : values[index]);

/** @type {(answer: import('./stack.js').Answer, series: import('./rank.js').Series) => number} */
const highestOf = (answer, series) => (answer.intervals ? d3.max(answer.times, (_, i) => heightAt(answer, series, i)) ?? 0 : series.peak);

/**
 * The times with the highest and the lowest total in each pixel.
 * @type {(answer: import('./stack.js').Answer, x: Scale) => number[]}
 */
function thinned(answer, x) {
  const { times, total } = answer;
  const kept = [0];
  for (let start = 0, end = 0; start < times.length; start = end) {
    let [low, high] = [start, start];
    for (; end < times.length && Math.floor(x(times[end])) === Math.floor(x(times[start])); end++) {
      if (heightAt(answer, total, end) < heightAt(answer, total, low)) low = end;
      if (heightAt(answer, total, end) > heightAt(answer, total, high)) high = end;
    }
    kept.push(Math.min(low, high), Math.max(low, high));
  }
  return [...new Set([...kept, times.length - 1])];
}

/** @type {(screen: Screen, pane: Pane, top: number) => Drawn['edges']} */
function edgesFor(screen, { answer }, top) {
  const { style } = screen.question;
  return (index) => {
    const values = answer.bands.map((band) => heightAt(answer, band, index));
    const total = heightAt(answer, answer.total, index);
    if (!isStacked(screen)) return values;
    const edges = [total];
    for (const value of values) edges.push(edges[edges.length - 1] - value);
    if (style === 'percent') return edges.map((edge) => (100 * edge) / Math.max(total, 1));
    return style === 'stream' ? edges.map((edge) => edge + (top - total) / 2) : edges;
  };
}

/**
 * An amount belongs to the interval before its time, and a stepped value holds until the next.
 * @param {Pane} pane
 */
const curveOf = ({ answer, panel }) => (answer.intervals ? d3.curveStepBefore : panel.stepped ? d3.curveStepAfter : d3.curveLinear);

/** @param {Drawn} drawn */
function pointsOf({ pane: { panel: { form }, answer }, x, edges }) {
  const points = (form === 'stems' ? [...answer.times.keys()] : thinned(answer, x)).map((index) => ({ x: x(answer.times[index]), edges: edges(index) }));
  if (answer.intervals) return [{ ...points[0], x: x(answer.times[0] - answer.intervals[0]) }, ...points];
  return form === 'stack' && points[0].x === points[points.length - 1].x ? [{ ...points[0], x: points[0].x - 30 }, ...points] : points;
}

/**
 * Each band of a stack is filled down to the floor, so that no seam shows. A lone census is a bar.
 * @param {Drawn} drawn
 */
function drawBands(drawn) {
  const { screen, pane, data, y } = drawn;
  const { answer, panel: { form, builds } } = pane;
  const points = pointsOf(drawn);
  answer.bands.forEach(({ name }, band) => {
    const colour = screen.colourOf(name.key);
    /** @type {[number, number][]} */
    const top = points.filter((point) => form === 'stack' || point.edges[band] > 0).map((point) => [point.x, y(point.edges[band])]);
    const area = d3.area().curve(curveOf(pane)).y0((_, i) => (isStacked(screen) ? y(points[i].edges[answer.bands.length]) : y.range()[0])).y1((point) => point[1]);
    if (form === 'nested' && !builds) data.append('path').attr('class', 'wash').attr('d', area(top) ?? '').style('fill', colour);
    const path = data.append('path').attr('class', name.key === screen.question.band ? 'band selected' : 'band');
    if (isStacked(screen)) {
      path.attr('d', area(top) ?? '').style('fill', colour);
    } else {
      const outline = form === 'stems' ? top.map(([across, up]) => `M${across},${y.range()[0]}V${Math.min(up, y.range()[0] - 1)}`).join('') : d3.line().curve(curveOf(pane))(top);
      path.attr('d', outline ?? '').style('stroke', colour).classed('line', true);
    }
    for (const [across, up] of builds && top.length <= 120 ? top : []) data.append('circle').attr('cx', across).attr('cy', up).attr('r', 3).style('fill', colour);
  });
}

/** @type {(screen: Screen) => [number, number]} */
function timeExtent(screen) {
  const { question, panes, lead } = screen;
  const [first, last] = [Math.min(...panes.map(({ answer }) => answer.times[0])), lastTime(screen)];
  const from = question.from ?? (first > last / 2 && first < last ? first : 0);
  const to = question.look.x_max || Math.min(question.to ?? last, last);
  if (lead.panel.builds) return [from - 0.5, to + 0.5];
  return to > from ? [from, to] : [Math.max(0, to - 1), Math.max(1, to)];
}

/** @type {(screen: Screen, panes: Pane[]) => number} */
export function tallestIn(screen, panes) {
  return Math.max(...panes.flatMap((pane) => [
    ...(isStacked(screen) ? [pane.answer.total] : pane.answer.bands).map((series) => highestOf(pane.answer, series)),
    ...overlaysOf(screen, pane).map(({ values }) => d3.max(Array.from(values)) ?? 0)]));
}

/** @type {(screen: Screen, panes: Pane[]) => [number, number]} */
function valueExtent(screen, panes) {
  const { look, style } = screen.question;
  if (style === 'percent') return [0, 100];
  const top = look.y_max || Math.max(1, (look.log ? 1.5 : screen.panes.length > 1 ? 1.2 : 1.1) * tallestIn(screen, panes));
  if (!look.log) return [0, top];
  const least = d3.min(panes.flatMap(({ answer }) => answer.bands.map((band) => d3.min(answer.times, (_, i) => heightAt(answer, band, i) || top) ?? top)));
  return [Math.max(Math.min(least ?? top, top) / 2, top / 1e6), top];
}

/**
 * A baseline and a run share their vertical axis. The panes of a history measure different things.
 * @type {(screen: Screen, width: number) => Drawn[]}
 */
export function drawPlots(screen, width) {
  const { panes, paired, question } = screen;
  const height = Math.round(Math.max(300, Math.min(480, 0.6 * width)) * (panes.length > 1 ? 0.66 : 1));
  const extents = panes.map((pane) => valueExtent(screen, paired ? panes : [pane]));
  const ticks = panes.map((pane, i) => valueTicks(question, pane.notation, extents[i], height));
  const left = 10 + CHARACTER * Math.max(3, ...ticks.flat().map(({ label }) => label.length)) + (valueTitle(question.look, screen.lead) ? 16 : 0);
  const range = [height - MARGIN.bottom, MARGIN.top];
  const x = linearScale(timeExtent(screen), [left, width - MARGIN.right]);
  return panes.map((pane, i) => {
    const [bottom, top] = extents[i];
    const y = bottom > 0 ? /** @type {Scale} */ (/** @type {unknown} */ (d3.scaleLog().domain([bottom, top]).range(range).clamp(true))) : linearScale([0, top], range);
    const svg = /** @type {Svg} */ (d3.create('svg')).attr('viewBox', `0 0 ${width} ${height}`).attr('aria-hidden', 'true');
    const box = { x: left, y: MARGIN.top, width: width - MARGIN.right - left + 1, height: range[0] - MARGIN.top };
    const drawn = { screen, pane, svg, data: svg, x, y, edges: edgesFor(screen, pane, top) };
    drawAxes(drawn, ticks[i]);
    drawn.data = svg.append('svg').attr('viewBox', Object.values(box).join(' '));
    for (const [name, value] of Object.entries(box)) drawn.data.attr(name, value);
    drawBands(drawn);
    drawOverlays(drawn);
    drawMarkers(drawn);
    const marksPeak = screen.plot.kind === 'heap' && !pane.answer.byLive && !pane.answer.discredited;
    if (marksPeak && isStacked(screen) && question.style !== 'percent') drawPeak(drawn);
    return drawn;
  });
}
