/** The cost-centre stacks at the peak of the view, as a flame graph that zooms. */
import { button, element } from './dom.js';
import { showMoment, showValue } from './notation.js';

/** @typedef {{ path: string, frame: import('./data.js').Frame, own: number, key: string, callees: Map<number, Call> }} Call */

const ROW_HEIGHT = 42;
const LEAST_SHARE = 0.002;

/**
 * Lays out the box of each node that is wide enough to see, with `focus` at the full width.
 * @template Datum
 * @param {d3.HierarchyRectangularNode<Datum>} focus
 * @param {(node: d3.HierarchyRectangularNode<Datum>) => HTMLElement} boxOf
 */
export function zoomedGraph(focus, boxOf) {
  const nodes = [...focus.ancestors().slice(1).reverse(), ...focus.descendants()]
    .filter((node) => Number(node.value) >= LEAST_SHARE * Number(focus.value));
  const graph = element('div', { class: 'flame' }, ...nodes.map((node) => {
    const box = boxOf(node);
    const [left, right] = [node.x0, node.x1].map((edge) => Math.max(0, Math.min(1, (edge - focus.x0) / (focus.x1 - focus.x0))));
    Object.assign(box.style, { left: `${100 * left}%`, width: `${100 * (right - left)}%`, top: `${node.depth * ROW_HEIGHT}px` });
    return box;
  }));
  graph.style.height = `${ROW_HEIGHT * (1 + (d3.max(nodes, (node) => node.depth) ?? 0))}px`;
  return graph;
}

/** @type {(screen: import('./dom.js').Screen, index: number) => Call} */
function callTree({ profile, answer }, index) {
  /** @type {Call} */
  const root = { path: '', frame: { label: 'MAIN', module: 'MAIN', location: '' }, own: 0, key: '', callees: new Map() };
  for (const { name, values } of answer.all.filter((series) => series.values[index] > 0)) {
    let call = root;
    for (const frame of [...(name.stack ?? [])].reverse()) {
      const callee = call.callees.get(frame) ??
        { path: `${call.path}.${frame}`, frame: profile.frames[frame], own: 0, key: '', callees: new Map() };
      call.callees.set(frame, callee);
      call = callee;
    }
    call.own += values[index];
    call.key = name.key;
  }
  return root;
}

/** @type {(screen: import('./dom.js').Screen, node: d3.HierarchyRectangularNode<Call>, focus: d3.HierarchyRectangularNode<Call>) => HTMLElement} */
function flameBox({ profile, colourOf, go }, node, focus) {
  const { path, frame, own, key } = node.data;
  const facts = [showValue(profile, node.value ?? 0), own > 0 && own !== node.value && `own ${showValue(profile, own)}`, frame.location].filter(Boolean).join(' · ');
  const box = button(`call${path}`, () => go({ frame: node === focus ? node.parent?.data.path ?? '' : path }), frame.label, element('small', {}, facts));
  box.title = `${frame.module}.${frame.label} · ${facts}`;
  const colour = d3.color(colourOf(key));
  if (colour && own >= 0.25 * (node.value ?? 0)) {
    Object.assign(box.style, { background: colour.toString(), color: d3.lab(colour).l > 49.5 ? '#000' : '#fff' });
  }
  return box;
}

/** @param {import('./dom.js').Screen} screen */
export function flameGraph(screen) {
  const { profile, view, answer } = screen;
  const index = answer.total.values.indexOf(answer.total.peak);
  const tree = d3.hierarchy(callTree(screen, index), (call) => [...call.callees.values()])
    .sum((call) => call.own).sort((one, other) => Number(other.value) - Number(one.value));
  const root = /** @type {d3.PartitionLayout<Call>} */ (d3.partition())(tree);
  const focus = root.descendants().find((node) => node.data.path === view.frame) ?? root;
  const graph = zoomedGraph(focus, (node) => flameBox(screen, node, focus));
  const when = showMoment(profile, view.clock, answer.times[index]);
  return [element('p', { class: 'muted' }, `${showValue(profile, answer.total.peak)} in the census at ${when}, the peak of the heap tab's window. Callers are above; click a box to zoom.`), graph];
}
