/**
 * Walks every tab of every kind of page at random, by the controls that it offers. After each step the page must show what
 * its own command gives. WALK_SEED and WALK_STEPS give other walks, and WALK_PAGE adds a page, by the words that make it.
 */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { assertAgreement, readPage } from './agreement.js';
import { finish, open, shell, source } from './browser.js';

const [SEED, STEPS] = [Number(process.env.WALK_SEED ?? 2026), Number(process.env.WALK_STEPS ?? 8)];
const AUTHORS = '--note 1=N --note serve=S --x-max 2 --y-max 20M --x-label X --y-label Y --subtitle S --overlay heap --color amount=black';
const PAGES = [
  'examples/ledger.eventlog --exclude ^SYSTEM$',
  `examples/ledger.eventlog ${AUTHORS} --rename parseEntry=load --rename loadEntries=load`,
  'examples/ledger.eventlog --last 1s --clock wall --units decimal',
  'examples/ledger.eventlog --baseline examples/ledger-fixed.eventlog.zst --note 1=N',
  'examples/ledger-fixed.eventlog.zst --baseline ledger.json',
  'data/hi-fixed.eventlog.zst --baseline data/hi.eventlog.zst',
  'data/hT.eventlog.zst --from 0.5 --to 1.5 --group-by module --chart memory',
  'data/hb.eventlog.zst', 'data/he.eventlog.zst', 'data/hr.hp', 'data/advice/small-pinned.eventlog.zst', 'data/advice/sync-wait.eventlog.zst --chart gc',
  'data/stored/foreign-1.eventlog --chart memory',
  'examples/sessions.eventlog.zst --chart threads --bands 2', 'examples/ledger-ticky.eventlog.zst --chart ticky', 'examples/sparks.eventlog.zst --chart sparks',
  'ledger.json', 'gc.json', 'stacks.json', 'examples/shop.holders.json', 'examples/shop-history.jsonl',
  '--chart diagnosis data/diagnosis/accesslog-*', '--chart diagnosis data/stored/foreign-1.eventlog', 'data/hc.hp data/hT.eventlog.zst --max-peak 1G --overview',
  ...(process.env.WALK_PAGE ? [process.env.WALK_PAGE] : []),
];

before(() => shell(`ln -s ${source}/examples ${source}/tests/data . && hp2chart -q examples/ledger.eventlog -o ledger.json &&
  for chart in gc stacks; do hp2chart -q examples/ledger.eventlog --chart $chart -o $chart.json; done`));
after(finish);

/** @param {number} seed */
function randomFrom(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Runs in the page: uses one of its controls, as the dice say. */
function takeStep(dice) {
  const pick = (items) => items[Math.floor(dice.pop() * items.length)];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((control) => control.getClientRects().length > 0);
  const kinds = ['#runs select', '#controls select', '#controls select', '#controls button', '#census', '#restrictions button', '#legend button',
    '#selection button:not(#to-stack)', 'tbody button', '#flame button', '#chart > svg', '#chart > svg'];
  const control = pick(pick(kinds.map(shown).filter(({ length }) => length > 0)) ?? []);
  const { screen } = window.hp2chart;
  if (control instanceof SVGElement) {
    const end = 1.1 * screen.lead.answer.times.at(-1);
    const [from, to] = [dice.pop(), dice.pop()].sort().map((share) => Number((share * end).toFixed(end > 1000 ? 0 : 6)));
    screen.go(screen.question.clock === 'census' ? {} : pick([{ from, to }, { from, to: null }, { from: null, to }]));
  } else if (control instanceof HTMLButtonElement) {
    control.click();
  } else if (control) {
    control.value = control.options ? pick([...control.options]).value : Math.round(dice.pop() * control.max);
    control.dispatchEvent(new Event('change'));
  }
}

/** The page is drawn at the change of its address, which comes a moment after a click. */
const drawn = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** Returns how many views it could compare. One that holds nothing offers no command, and is undone. */
async function walkTab(page, random) {
  let compared = 0;
  for (let step = 0; step <= STEPS; step++) {
    await drawn(page);
    const shown = await page.evaluate(readPage);
    if (shown.command !== null) {
      try {
        assertAgreement(shown);
      } catch (error) {
        throw new Error(`${shown.command}\n${page.url().split('#')[1]}\n${error.message}`, { cause: error });
      }
      compared++;
    }
    await page.evaluate(takeStep, Array.from({ length: 6 }, random));
  }
  return compared;
}

PAGES.forEach((words, number) => test(`the page agrees with its command: ${words}`, async () => {
  shell(`hp2chart -q ${words} ${words.endsWith('--overview') ? '' : '-o'} walk.html`);
  const { page, faults } = await open('walk.html');
  await page.waitForFunction(() => window.hp2chart);
  const random = randomFrom(SEED + 7919 * number);
  const tabs = await page.$$eval('#tabs button', (buttons) => buttons.map(({ id }) => id));
  let compared = await walkTab(page, random);
  for (const tab of tabs) {
    await page.evaluate((id) => document.getElementById(id).click(), tab);
    compared += await walkTab(page, random);
  }
  assert.ok(compared > tabs.length, `only ${compared} views`);
  assert.deepEqual(faults, []);
  await page.close();
}));
