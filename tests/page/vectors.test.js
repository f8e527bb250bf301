/** The rules that the C program has too, against the file that both must pass. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compareNatural, showChange, showMoment, showRate, showValue } from '../../src/output/page/notation.js';
import { rankSeries } from '../../src/output/page/rank.js';

const vectors = JSON.parse(readFileSync(new URL('../data/vectors.json', import.meta.url), 'utf8'));

test('quantities are written as the C program writes them', () => {
  for (const row of vectors.notation) {
    const quantities = { value: showValue, change: showChange, rate: showRate, moment: (notation, place) => showMoment(notation, row.clock, place) };
    const name = Object.keys(quantities).find((quantity) => quantity in row);
    assert.equal(quantities[name]({ decimal: Boolean(row.decimal), unit: row.unit ?? '' }, row[name]), row.shown);
  }
});

test('names are in its order', () => {
  assert.deepEqual([...vectors.natural].reverse().sort(compareNatural), vectors.natural);
});

test('bands are ranked as it ranks them', () => {
  for (const row of vectors.ranking) {
    const series = row.series.map(([key, mean, peak, change = 0, rate]) =>
      ({ name: { key, label: key }, mean, peak, change, growth: rate ? { trend: 'growing', rate } : null }));
    const { shown } = rankSeries(series, { sort: '', bands: 0, trace: 0, order: 'none', ...row });
    assert.deepEqual(shown.map(({ name }) => name.key), row.shown, row.about);
  }
});
