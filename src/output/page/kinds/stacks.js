/** The cost-centre stacks of one census, as kinds/stacks works them out, and the choice of that census. */
import { button, element } from '../dom.js';
import { isGrowing, knownRate } from '../growth.js';
import { foundIn, zoomedGraph } from '../icicle.js';
import { showMoment, showValue } from '../notation.js';
import { paneFor } from '../screen.js';
import { groupingNamed, peakTime } from '../stack.js';
import { censusRows } from './heap.js';

/**
 * @typedef {{ path: string, frame: import('../run.js').Frame, own: number, key: string, callees: Map<string, Call> }} Call
 * @typedef {d3.HierarchyRectangularNode<Call>} CallNode
 * @typedef {Pick<import('../screen.js').Steering, 'go'> & { view: import('../view.js').View, notation: import('../notation.js').Notation,
 *   colourOf: (key: string) => string, marked: (call: Call) => boolean }} Flame
 */

/** @type {(path: string, frame: import('../run.js').Frame) => Call} */
const newCall = (path, frame) => ({ path, frame, own: 0, key: '', callees: new Map() });

/**
 * Stacks are never merged, whatever the author renamed.
 * @type {(steering: import('../screen.js').Steering) => import('../screen.js').Steering}
 */
const byStack = (steering) => ({ ...steering, question: { ...steering.question, group: 'stack' } });

/**
 * The censuses of the window, and the one to show: the reader's, or else where the selected band or the fastest
 * growing one is largest, or else the peak.
 * @param {import('../screen.js').Steering} steering
 * @param {import('../run.js').Name | undefined} selected
 */
export function chooseCensus(steering, selected) {
  const pane = paneFor(byStack(steering), steering.plot.panels[0]);
  const heap = pane?.timeline?.run.heap;
  const rows = pane?.timeline && heap && censusRows(pane.timeline, heap);
  if (!pane || !heap || !rows) return null;
  const { all, total } = pane.answer;
  const walls = heap.walls.subarray(rows.first, rows.end);
  const leak = all.filter(isGrowing).sort((one, other) => knownRate(other) - knownRate(one))[0];
  const band = selected && all.filter(({ name }) => endsIn(name, selected)).sort((one, other) => other.peak - one.peak)[0];
  const [peak, leaking, largest] = [total, leak, band].map((series) => series?.values.indexOf(series.peak));
  const chosen = walls.includes(steering.question.census ?? -1) ? walls.indexOf(steering.question.census ?? -1) : largest ?? leaking;
  const index = steering.question.clock === 'census' ? undefined : chosen;
  const window = index === undefined || index === peak ? {} : { asked: false, from: rows.times[index], to: rows.times[index] };
  return { walls, index: index ?? peak ?? 0, peak, leaking, leak, steering: { ...steering, question: { ...byStack(steering).question, ...window } } };
}

/**
 * Whether the band is the selected one, or one of those that were grouped into it.
 * @type {(name: import('../run.js').Name, selected: import('../run.js').Name) => boolean}
 */
const endsIn = ({ key, stack = [] }, selected) => key === selected.key || (selected.stack?.length === 1 && stack.includes(selected.stack[0]));

/**
 * The band of that key under any grouping.
 * @type {(run: import('../run.js').Run | null, key: string) => import('../run.js').Name | undefined}
 */
export const bandWithKey = (run, key) => run?.heap?.groupings.flatMap(({ groups }) => groups.find((name) => name.key === key && name.stack) ?? [])[0];

/** @type {(choice: NonNullable<ReturnType<typeof chooseCensus>>) => import('../dom.js').Child[]} */
export function censusControls({ walls, index, peak, leaking, leak, steering: { question, go } }) {
  if (question.clock === 'census' || walls.length < 2) return [];
  const slider = element('input', { id: 'census', type: 'range', min: '0', max: `${walls.length - 1}`, value: `${index}` });
  slider.onchange = () => go({ census: walls[Number(slider.value)] });
  /** @type {(id: string, at: number | undefined, words: string) => import('../dom.js').Child} */
  const shortcut = (id, at, words) => {
    const made = button(id, () => go({ census: walls[at ?? 0] }), words);
    made.setAttribute('aria-pressed', String(at === index));
    return at !== undefined && made;
  };
  return [element('label', { class: 'slider' }, 'Census', slider), shortcut('at-peak', peak, 'At the peak'), shortcut('at-leak', leaking, `Where ${leak?.name.title} is largest`)];
}

/** @type {(heap: import('./heap.js').Heap, all: import('../rank.js').Series[], index: number) => Call} */
function callTree({ frames }, all, index) {
  const root = newCall('', { label: 'MAIN', module: 'MAIN', location: '' });
  for (const { name, values } of all.filter((series) => series.values[index] > 0)) {
    let call = root;
    for (const number of [...(name.stack ?? [])].reverse()) {
      const same = Object.values(frames[number]).join('\n');
      const callee = call.callees.get(same) ?? newCall(`${call.path}.${number}`, frames[number]);
      call.callees.set(same, callee);
      call = callee;
    }
    call.own += values[index];
    call.key = name.key;
  }
  return root;
}

/** @type {(frame: import('../run.js').Frame, search: string) => boolean} */
const frameMatches = (frame, search) => Object.values(frame).join(' ').toLowerCase().includes(search.toLowerCase());

/** @type {(flame: Flame, node: CallNode, focus: CallNode) => HTMLElement} */
function flameBox({ view, notation, colourOf, marked, go }, node, focus) {
  const { path, frame, own, key } = node.data;
  const facts = [showValue(notation, node.value ?? 0), own > 0 && own !== node.value && `own ${showValue(notation, own)}`, frame.location].filter(Boolean).join(' · ');
  const box = button(`call${path}`, () => go({ frame: node === focus ? node.parent?.data.path ?? '' : path }), frame.label, element('small', {}, facts));
  box.title = `${frame.module}.${frame.label} · ${facts}`;
  box.dataset.bytes = `${node.value}`;
  const colour = d3.color(colourOf(key));
  if (colour && own >= 0.25 * (node.value ?? 0)) Object.assign(box.style, { background: colour.toString(), color: d3.lab(colour).l > 49.5 ? '#000' : '#fff' });
  if (view.search) box.classList.add(frameMatches(frame, view.search) ? 'found' : 'passed-over');
  box.classList.toggle('selected', marked(node.data));
  return box;
}

/** @type {(flame: Flame, calls: Call, headline: string) => HTMLElement[]} */
function drawCalls(flame, calls, headline) {
  const { view, notation } = flame;
  const tree = d3.hierarchy(calls, (call) => [...call.callees.values()]).sum((call) => call.own).sort((one, other) => Number(other.value) - Number(one.value));
  const root = /** @type {d3.PartitionLayout<Call>} */ (d3.partition())(tree);
  const focus = root.descendants().find((node) => node.data.path === view.frame) ?? root;
  const found = foundIn(root, ({ frame }) => frameMatches(frame, view.search));
  return [
    element('p', { class: 'muted' }, element('span', { id: 'figures' }, headline), view.search ? `. ${found.count} found, holding ${showValue(notation, found.bytes)}.` : '. Click a box to zoom.'),
    zoomedGraph(focus, (node) => flameBox(flame, node, focus)),
  ];
}

/** @type {(screen: import('../screen.js').Screen, selected: import('../run.js').Name | undefined) => HTMLElement[]} */
export function flameGraph({ question, lead: { answer, notation, timeline }, colourOf, go }, selected) {
  const heap = /** @type {import('./heap.js').Heap} */ (timeline?.run.heap);
  const { total } = answer;
  const keys = new Set(groupingNamed(heap, 'stack').groups.filter((name) => name.key === selected?.key).map(({ key }) => key));
  /** @param {Call} call */
  const marked = ({ key, frame }) => (keys.size > 0 ? keys.has(key) : frame === heap.frames[selected?.stack?.[0] ?? -1]);
  return drawCalls({ view: question, notation, colourOf, marked, go }, callTree(heap, answer.all, total.values.indexOf(total.peak)),
    `${showValue(notation, total.peak)} in the census at ${showMoment(notation, question.clock, peakTime(answer, total))} · callers above, callees below`);
}

/**
 * From the JSON of a stacks chart, which has one census.
 * @type {(json: { nodes: (import('../run.js').Frame & { parent: number, own: number, inherited: number })[] }, flame: Pick<Flame, 'view' | 'go' | 'notation'>) => HTMLElement[]}
 */
export function storedFlameGraph({ nodes }, flame) {
  const calls = nodes.map(({ label, module, location, own }, i) => ({ ...newCall(i > 0 ? `.${i}` : '', { label, module, location }), own }));
  nodes.forEach(({ parent }, i) => calls[parent]?.callees.set(`${i}`, calls[i]));
  return drawCalls({ ...flame, colourOf: () => '', marked: () => false }, calls[0], `${showValue(flame.notation, nodes[0].inherited)} in the fullest census · callers above, callees below`);
}
