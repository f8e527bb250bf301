/** Runs the command that a page offers, and holds the page's every figure against that command's JSON and Markdown. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { scratch, shell } from './browser.js';

/** Runs in the page. Words and figures are read from the document, and the points of the chart from what it was drawn from. */
export function readPage() {
  const text = (selector, within = document) => within.querySelector(selector)?.textContent ?? null;
  const all = (selector, read, within = document) => [...within.querySelectorAll(selector)].map(read);
  const { screen, answer } = window.hp2chart;
  return {
    command: document.querySelector('#explorer:not([hidden]) #repeat:not([hidden]) #command')?.textContent ?? null,
    figures: screen && text('#figures'),
    legend: all('#legend button', (row) => [row.dataset.key, text('.cell', row)]), legendHeading: text('#legend .heading'),
    rows: Object.fromEntries(all('#table tbody tr', (row) => [row.dataset.key,
      { title: text('button', row), ...Object.fromEntries(all('[data-label]', (cell) => [cell.dataset.label, cell.textContent], row)) }])),
    card: Object.fromEntries(all('#selection dt', (term) => [term.textContent, term.nextSibling.textContent])), selected: screen?.question.band,
    boxes: all('#flame [data-bytes]', ({ dataset }) => Number(dataset.bytes)),
    name: screen?.plot.name, compared: screen?.compared, paired: screen?.panes.length > 1 && screen.paired,
    times: answer?.times, markers: screen?.lead.markers.map(({ time, label }) => [time, label]),
    bands: screen?.panes.slice(screen.paired ? -1 : 0).flatMap((pane) => pane.answer.bands.map(({ name, values }) => [name.key, [...values]])),
    changes: screen?.comparison?.rows.map(({ before, after }) => [before.mean, after.mean, before.peak, after.peak]),
    overlays: all('#legend p', ({ textContent }) => [textContent, Math.max(...answer.overlays.find(({ label }) => label === textContent).values)]),
    unscaled: ['percent', 'stream'].includes(screen?.question.style),
  };
}

/** The paragraphs and the tables of a report. Each row of a table maps its headings to its cells. */
function parseReport(markdown) {
  const plain = (text) => text.replace(/\\(.)/g, '$1').replaceAll('&gt;', '>').replaceAll('&lt;', '<').replaceAll('&amp;', '&');
  const blocks = markdown.trim().split('\n\n');
  const tables = blocks.filter((block) => block.startsWith('|')).map((block) => {
    const [headings, , ...rows] = block.split('\n').map((line) => line.slice(2, -2).split(' | ').map(plain));
    return rows.map((cells) => Object.fromEntries(headings.map((heading, i) => [heading, cells[i]])));
  });
  return { paragraphs: blocks.map(plain), tables };
}

/** A gate that fails or cannot decide still writes its outputs. */
function answerTo(command) {
  const said = shell(`rm -f answer.json; ${command.replace(/figure\.svg$/, 'answer.json -o answer.md')} 2>&1 || test -s answer.json`);
  return { said, json: JSON.parse(readFileSync(`${scratch}/answer.json`, 'utf8')), ...parseReport(readFileSync(`${scratch}/answer.md`, 'utf8')) };
}

/** Compares the cells under the headings that both have, of which there must be one. */
function assertCells(shown, written) {
  const headings = Object.keys(shown).filter((heading) => heading in written);
  assert.notDeepEqual(headings, []);
  assert.deepEqual(headings.map((heading) => [heading, shown[heading]]), headings.map((heading) => [heading, written[heading]]));
}

function assertPoints(shown, json) {
  const onAxis = (item) => (json.clock.name === 'allocation' ? item.allocated : item.times_s ?? item.time_s);
  const rounded = (time) => time.toFixed(9);
  assert.deepEqual(shown.bands, json.bands.map(({ key, values }) => [key, values]));
  assert.deepEqual(shown.times.map(rounded), (json.clock.name === 'allocation' ? json.allocated : json.times_s).map(rounded));
  assert.deepEqual(shown.markers.map(([time, label]) => [rounded(time), label]), json.markers.map((marker) => [rounded(onAxis(marker)), marker.label]));
  assert.deepEqual(shown.overlays, json.overlays.slice(0, shown.unscaled ? 0 : undefined).map(({ label, peak }) => [label, peak]));
}

function assertBands(shown, { json, tables }) {
  json.bands.forEach(({ key, growing }, i) => {
    const written = tables[0][i];
    const [heading] = shown.legendHeading.split(',');
    assert.deepEqual([shown.legend[i][0], shown.legend[i][1].split(' → ').findLast((figure) => figure !== '–')], [key, written[heading]]);
    if (key in shown.rows && !shown.paired) {
      assertCells(shown.rows[key], written);
      assert.equal(Boolean(shown.rows[key].growth), growing, key);
    }
    if (key === shown.selected && key !== 'OTHER' && !shown.paired && !shown.card.mean?.includes('→')) assertCells(shown.card, written);
  });
}

/** Each mean in a family is rounded by itself. The report lists only the families that changed most. */
function assertChanges(shown, { json: { chart, comparison }, tables }) {
  const rows = Object.values(shown.rows);
  if (chart === 'memory') return tables.at(-1).forEach((written) => assertCells(rows.find(({ title }) => title === written.figure), written));
  const near = (one, other) => one.every((figure, i) => Math.abs(figure - other[i]) <= 1);
  assert.equal(shown.changes.length, comparison.changes.length);
  for (const change of comparison.changes) {
    assert.ok(shown.changes.some((figures) => near(figures, [change.baseline_mean, change.mean, change.baseline_peak, change.peak])), JSON.stringify(change));
  }
  return tables.at(-1).forEach((written) => {
    const [row, namesake] = rows.filter(({ title }) => title === written['changed most']);
    if (namesake) return;
    if (row) assertCells(row, written);
    if (row && row === shown.rows[shown.selected]) assert.equal(shown.card.mean, `${written['baseline mean']} → ${written.mean} (${written['mean change']})`);
  });
}

function assertHistory(shown, { benchmarks }) {
  assert.deepEqual(benchmarks.map(({ name }) => name), [shown.name]);
  const [{ peaks, means, allocations }] = benchmarks;
  assert.deepEqual(shown.bands, [['peak', peaks], ['mean', means], ['allocation', allocations]].filter(([, values]) => values.some(Boolean)).map(([key, values]) => [key, values.map(Number)]));
}

/** A page that is zoomed, or too narrow for a box, draws only some of them. */
function assertTree({ boxes }, { nodes }) {
  assert.equal(boxes[0], nodes[0].inherited);
  assert.deepEqual(boxes.filter((bytes) => !nodes.some(({ inherited }) => inherited === bytes)), []);
}

/** @param {ReturnType<typeof readPage>} shown of a page that offers a command */
export function assertAgreement(shown) {
  const answer = answerTo(shown.command);
  const { said, json, paragraphs } = answer;
  assert.doesNotMatch(said, /warning: --/);
  if (json.benchmarks) return assertHistory(shown, json);
  if (shown.figures !== null) assert.ok(paragraphs.includes(shown.figures), `${shown.figures}\n${paragraphs.slice(0, 3).join('\n')}`);
  if (json.nodes) return assertTree(shown, json);
  assertPoints(shown, json);
  assertBands(shown, answer);
  assert.equal(shown.compared, 'comparison' in json);
  return shown.changes && assertChanges(shown, answer);
}
