/** A tree as boxes that zoom, with each node above its children. */
import { element } from './dom.js';

const ROW_HEIGHT = 44;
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

/**
 * How many nodes match, and what they hold. Each byte counts once, though one that matches may lie below another.
 * @template Datum
 * @param {d3.HierarchyRectangularNode<Datum>} root
 * @param {(datum: Datum) => boolean} matches
 */
export function foundIn(root, matches) {
  const found = root.descendants().filter((node) => matches(node.data));
  const outermost = found.filter((node) => !node.ancestors().slice(1).some((above) => matches(above.data)));
  return { count: found.length, bytes: d3.sum(outermost, (node) => node.value) };
}
