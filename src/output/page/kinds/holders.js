/** The tree of holders, as an icicle that zooms, and that marks the rows which a search finds. */
import { button, element } from '../dom.js';
import { foundIn, zoomedGraph } from '../icicle.js';
import { showValue } from '../notation.js';

/**
 * @typedef {{ key: string, parent: number, kind: string, title: string, module: string | null, location: string | null,
 *   made_in: string | null, via: string | null, own: number, inherited: number, baseline?: number }} Holder
 * @typedef {d3.HierarchyRectangularNode<Holder>} Node
 * @typedef {{ view: import('../view.js').View, go: import('../screen.js').Steering['go'], notation: import('../notation.js').Notation }} Controls
 */

/** @type {(row: Holder, search: string) => boolean} */
function holderMatches({ title, module, location, made_in: maker }, search) {
  return [title, module, location, maker].join(' ').toLowerCase().includes(search.toLowerCase());
}

/** @type {(notation: Controls['notation'], row: Holder) => string} */
function holderFacts(notation, { own, inherited, baseline = inherited, made_in: maker, location, module, via }) {
  return [
    showValue(notation, inherited),
    inherited > baseline && `+${showValue(notation, inherited - baseline)}`,
    own > inherited / 100 && own < inherited && `own ${showValue(notation, own)}`,
    maker && `made in ${maker}`, location ?? module, via && `shared by ${via} and others`,
  ].filter(Boolean).join(' · ');
}

/** @type {(controls: Controls, node: Node, focus: Node) => HTMLElement} */
function holderBox({ notation, view, go }, node, focus) {
  const row = node.data;
  const facts = holderFacts(notation, row);
  const box = button(`holder-${row.key}`, () => go({ frame: node === focus ? node.parent?.data.key ?? '' : row.key }), row.title, element('small', {}, facts));
  box.title = `${row.title} · ${facts}`;
  box.dataset.bytes = `${row.inherited}`;
  box.dataset.kind = row.own >= 0.25 * row.inherited ? row.kind : '';
  if (view.search) box.classList.add(holderMatches(row, view.search) ? 'found' : 'passed-over');
  box.classList.toggle('selected', row.key === view.band);
  return box;
}

/** @type {(controls: Controls, root: Node) => string} */
function holderSummary({ notation, view }, root) {
  if (!view.search) return `${showValue(notation, root.data.inherited)} live. Holders are above what they hold; click a box to zoom.`;
  const { count, bytes } = foundIn(root, (row) => holderMatches(row, view.search));
  return `${count} found, holding ${showValue(notation, bytes)}.`;
}

/** @type {(rows: Holder[], controls: Controls) => HTMLElement[]} */
export function holderGraph(rows, controls) {
  const tree = /** @type {d3.StratifyOperator<Holder>} */ (d3.stratify()).id((row) => row.key).parentId((row) => rows[row.parent]?.key)(rows);
  const root = /** @type {d3.PartitionLayout<Holder>} */ (d3.partition())(tree.sum((row) => row.own));
  const focus = root.descendants().find((node) => node.data.key === controls.view.frame) ?? root;
  const graph = zoomedGraph(focus, (node) => holderBox(controls, node, focus));
  return [element('p', { class: 'muted' }, holderSummary(controls, root)), graph];
}
