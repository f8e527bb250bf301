/** The main paths through every tab. tests/page/run tries these in Firefox too. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { finish, open, scratch, shell, show, source } from './browser.js';

const ledger = `${source}/examples/ledger.eventlog`;
const data = `${source}/tests/data`;

after(finish);

/** @type {(name: string, words: string, fragment?: string, options?: object) => ReturnType<typeof open>} */
async function pageOf(name, words, fragment = '', options = {}) {
  shell(`hp2chart -q ${words} -o ${name}.html`);
  const opened = await open(`${name}.html${fragment}`, options);
  await opened.page.waitForSelector('#tabs ~ section:not([hidden]) #explorer', { state: 'attached' });
  return opened;
}

/** The middle of the last plot, or so far across and down it. */
async function spot(page, across = 0.5, down = 0.5) {
  const box = await page.locator('#chart > svg').last().boundingBox();
  return [Math.round(box.x + across * box.width), Math.round(box.y + down * box.height)];
}

const texts = (page, selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));
const colours = (page) => page.$$eval('#legend button', (all) => all.map((row) => `${row.title} ${row.firstChild.style.background}`));
const shownTab = (page) => page.getAttribute('section:not([hidden])', 'id');
const changing = async (page, action) => {
  const before = page.url();
  await action();
  await page.waitForFunction((old) => location.href !== old, before);
  await page.evaluate(() => new Promise(requestAnimationFrame));
};

test('memory says what was held and live at a moment, and all tabs share the window', async () => {
  const { page, faults } = await pageOf('memory', `${data}/hT.eventlog.zst --chart memory`);
  assert.equal(await shownTab(page), 'tab-memory');
  await show(page, 'tab=memory&from=1.385&to=1.395');
  await page.mouse.move(...await spot(page));
  assert.match(await page.textContent('.tip'), /At 1\.39 s.*heap size72\.0 MiB.*live bytes22\.6 MiB/);
  await show(page, 'tab=heap&clock=wall&from=0.5&to=1');
  const censuses = await page.evaluate(() => window.hp2chart.answer.times.length);
  for (const tab of ['gc', 'threads', 'memory']) {
    await changing(page, () => page.click(`#to-${tab}`));
    const window = /--clock wall --from \S+ --to \S+/.exec(await page.textContent('#command'))[0];
    assert.equal(shell(`hp2chart ${data}/hT.eventlog.zst ${window} -o - --format json | jq '.totals | length'`), `${censuses}\n`);
  }
  assert.deepEqual(faults, []);
});

test('both runs of a comparison are under one pointer and one zoom, and its table sorts', async () => {
  const { page } = await pageOf('both', `${ledger} --baseline ${source}/examples/ledger-fixed.eventlog.zst`);
  await page.mouse.move(...await spot(page, 0.6));
  assert.match(await page.textContent('.tip'), /BaselineThis run.*auditTrail\.xs\d+ KiB\d\.\d MiB/);
  await page.mouse.down();
  await page.mouse.move(...await spot(page, 0.8), { steps: 3 });
  await changing(page, () => page.mouse.up());
  const [one, other] = await page.$$eval('#chart > svg', (all) => all.map((svg) => [...svg.querySelectorAll('text[text-anchor="middle"]')].map((text) => text.textContent)));
  assert.deepEqual(one, other);
  assert.ok(Number(one[0]) > 1);
  await changing(page, () => page.getByRole('button', { name: 'mean change' }).click());
  assert.equal((await texts(page, '#tab-comparison tbody td:first-child button'))[0], 'auditTrail.xs');
  await changing(page, () => page.getByRole('button', { name: 'mean change' }).click());
  assert.equal((await texts(page, '#tab-comparison tbody td:first-child button')).at(-1), 'auditTrail.xs');
});

test('a history opens on a step, and gives a build its label, figures, verdict and the band that moved', async () => {
  const { page } = await pageOf('history', `${source}/examples/shop-history.jsonl`);
  assert.equal(await page.inputValue('#Benchmark'), 'catalogue');
  await page.focus('#chart');
  for (let build = 0; build < 8; build++) await page.keyboard.press('ArrowRight');
  assert.match(await page.textContent('.tip'), /^c8peak\d.*allocation\d.*verdict: failed.*step: .*most in Bin/);
});

test('an overview filters, and each row leads to its benchmark and its failure', async () => {
  shell(`mkdir suite && for n in $(seq 10 22); do cp ${data}/hc.hp suite/run$n.hp; done; hp2chart -q suite/*.hp --max-peak 1M --overview suite.html || [ $? = 3 ]`);
  const { page } = await open('suite.html');
  await page.fill('#search', 'run22');
  await page.waitForFunction(() => document.querySelectorAll('tbody tr').length === 1);
  await changing(page, () => page.getByRole('button', { name: 'run22' }).click());
  assert.match(await page.textContent('#runs p'), /--max-peak failed/);
  assert.match(await page.textContent('#command'), /suite\/run22\.hp/);
  assert.equal(await page.locator('#chart > svg').count(), 1);
});

test('ticky opens on its tab, and sorts every closure by entries', async () => {
  const log = `${source}/examples/ledger-ticky.eventlog.zst`;
  const { page } = await pageOf('ticky', `${log} --chart ticky`);
  await changing(page, () => page.getByRole('button', { name: 'entries' }).click());
  assert.equal(`${(await texts(page, '#tab-ticky tbody button'))[0]}\n`,
    shell(`hp2chart ${log} --chart ticky -o - --format json | jq -r '.folded | max_by(.entries) | .label'`));
});

test('each piece of evidence leads to the chart that shows it', async () => {
  const { page } = await pageOf('why', `--chart diagnosis ${data}/diagnosis/accesslog-*`);
  await changing(page, () => page.locator('dd[data-tab]', { hasText: '(-hr)' }).getByRole('button').click());
  assert.match(await page.textContent('#explorer'), /note keeps making thunks.*Heap by retainer/);
  assert.match(await page.textContent('#command'), /accesslog-hr\.eventlog/);
});

test('a click on a band shows its details on the screen, with a change that agrees with its growth', async () => {
  const { page } = await pageOf('click', ledger, '', { viewport: { width: 1280, height: 640 } });
  await changing(page, async () => page.mouse.click(...await spot(page, 0.8, 0.75)));
  const box = await page.locator('#selection').boundingBox();
  assert.ok(box.y >= 0 && box.y + box.height <= 641);
  assert.match(await page.textContent('#selection'), /change\+8\.2 MiB, freed.*growing/);
});

test('the remainder keeps its bands in a zoom, colours survive a reload, and a regrouping says what it undoes', async () => {
  const { page } = await pageOf('rest', `${data}/hT.eventlog.zst --bands 5`);
  const large = await texts(page, '#legend .name > span');
  await changing(page, () => page.getByText('click to open').click());
  await changing(page, () => page.click('#zoom-in'));
  const opened = await colours(page);
  assert.deepEqual((await texts(page, '#legend .name > span')).filter((title) => large.includes(title)), []);
  await page.reload();
  await page.waitForSelector('#legend button');
  assert.deepEqual(await colours(page), opened);
  await changing(page, () => page.selectOption('#Group-by', 'module'));
  assert.match(await page.textContent('#restrictions'), /merges with others/);
  await changing(page, () => page.selectOption('#Group-by', 'none'));
  assert.deepEqual(await colours(page), opened);
});

test('constructors of one name are told apart, and a long run has readable times', async () => {
  const census = (i) => `BEGIN_SAMPLE ${600 * i}\ncontainers:Data.Map.Bin\t${1e6 * i}\ncontainers:Data.Set.Bin\t${2e6 * i}\nEND_SAMPLE ${600 * i}\n`;
  writeFileSync(`${scratch}/bins.hp`, Array.from({ length: 60 }, (_, i) => census(i + 1)).join(''));
  const { page } = await pageOf('bins', 'bins.hp');
  assert.match(await page.textContent('#headline'), /Growing: Bin \(Data\.Set\); Bin \(Data\.Map\)/);
  await show(page, 'from=30000&to=31800');
  assert.ok((await texts(page, '#chart text')).includes('8:30:00'));
  writeFileSync(`${scratch}/units.hp`, `JOB "x"\nSAMPLE_UNIT "collections"\nVALUE_UNIT "objects"\n${census(1)}${census(2)}`);
  const other = (await pageOf('units', 'units.hp')).page;
  assert.ok((await texts(other, '#chart text')).includes('collections'));
  assert.ok(await other.$$eval('#chart text', (all) => all.every((text) => text.getBoundingClientRect().left >= text.ownerSVGElement.getBoundingClientRect().left - 2)));
});

test('Tab goes in reading order, and Alt+Left is left to the browser', async () => {
  const { page } = await pageOf('order', ledger);
  const stops = [];
  while (stops.at(-1) !== 'search' && stops.length < 60) {
    await page.keyboard.press('Tab');
    stops.push(await page.evaluate(() => document.activeElement.id));
  }
  const landmarks = ['to-heap', 'Group-by', 'zoom-in', 'chart', 'legend-0', 'copy', 'search'];
  assert.deepEqual(stops.filter((id) => landmarks.includes(id)), landmarks);
  assert.ok(await page.evaluate(() => document.getElementById('chart').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft', altKey: true, cancelable: true }))));
});

test('a page that is followed says so, and keeps its place, focus, order and colours', async () => {
  shell(`head -n 300 ${data}/hc.hp >live.hp; hp2chart -q --follow live.hp --every 1s -o live.html >/dev/null 2>&1 & echo $! >pid; until [ -s live.html ]; do sleep 0.1; done`);
  try {
    const { page } = await open('live.html#by=peak', { viewport: { width: 1280, height: 500 } });
    assert.match(await page.textContent('#live'), /^Live · last changed at \d\d:\d\d:\d\d$/);
    const before = await colours(page);
    await page.evaluate(() => { document.getElementById('copy').focus(); scrollTo(0, 200); window.old = true; });
    shell(`tail -n +301 ${data}/hc.hp | head -n 300 >>live.hp`);
    const count = await page.evaluate(() => window.hp2chart.answer.times.length);
    await page.waitForFunction((old) => window.hp2chart?.answer.times.length > old, count);
    assert.deepEqual(await page.evaluate(() => [scrollY, document.activeElement.id, document.querySelector('[aria-sort]').textContent]), [200, 'copy', 'peak ↓']);
    const now = await colours(page);
    assert.deepEqual(before.filter((row) => now.some((one) => one.split(' rgb')[0] === row.split(' rgb')[0] && one !== row)), []);
  } finally {
    shell('kill $(cat pid)');
  }
});

test('the holders zoom, and a search marks and adds up what it finds', async () => {
  const { page } = await pageOf('holders', `${source}/examples/shop.holders.json`);
  const box = (text) => page.locator('.flame button', { hasText: text }).first();
  const width = async (text) => (await box(text).boundingBox()).width;
  assert.ok(await width('thunks of visit.visits') < await width('the heap') / 4);
  await box('Map of 1,000 Session').click();
  await box('thunks of observe.slowest').waitFor({ state: 'detached' });
  assert.ok(await width('thunks of visit.visits') > await width('the heap') * 0.8);
  await box('the heap').click();
  await box('thunks of observe.slowest').waitFor();
  await page.fill('#search', 'thunks of observe');
  await page.waitForSelector('.flame .found');
  assert.match(await page.textContent('#flame p'), /^1 found, holding 5\.4 MiB/);
});

test('a band leads to its stack, in a census that holds it, and any other census can be chosen', async () => {
  const { page } = await pageOf('stack', `${ledger} --rename parseEntry=load --rename loadEntries=load`, '#tab=stacks');
  const box = (label) => page.locator('.flame button', { hasText: new RegExp(`^${label}`) });
  assert.match(await box('auditTrail.xs').textContent(), /8\.2 MiB/);
  await changing(page, () => page.click('#at-peak'));
  assert.match(await box('parseEntry').textContent(), /^parseEntry6\.9 MiB/);
  await changing(page, () => page.press('#census', 'Home'));
  assert.match(await page.textContent('#figures'), /at 0\.068 s/);
  await show(page, 'tab=heap&band=Main.rankAccounts/Main.main');
  await changing(page, () => page.click('#to-stack'));
  assert.match(await page.evaluate(() => document.activeElement.textContent), /^rankAccounts8\.6 MiB/);
  await page.fill('#search', 'audittrail');
  await page.getByText('2 found, holding 8.2 MiB').waitFor();
});

test('two benchmarks with long names that begin alike open their own charts', async () => {
  const names = ['hT', 'hi'].map((name) => `${'a-benchmark-with-a-long-name-'.repeat(3)}${name}`);
  for (const name of names) shell(`cp ${data}/${name.slice(-2)}.eventlog.zst ${name}.eventlog.zst`);
  shell('hp2chart -q a-benchmark-* --overview long.html');
  const { page } = await open('long.html');
  for (const name of names) {
    await changing(page, () => page.getByRole('button', { name, exact: true }).click());
    assert.ok((await page.textContent('#command')).includes(name));
  }
});

test("the author's labels and limits stay on the axes that they were meant for, and a limit says what it cuts off", async () => {
  const { page } = await pageOf('limits', `${ledger} --x-label Uptime --y-label Size --subtitle Nightly --y-max 20M`);
  const labels = async () => (await page.textContent('#explorer')).match(/Nightly|Uptime|Size|cut off/g)?.filter((word, i, all) => all.indexOf(word) === i).sort() ?? [];
  assert.deepEqual(await labels(), ['Nightly', 'Size', 'Uptime', 'cut off']);
  await show(page, 'tab=gc&clock=wall');
  assert.deepEqual(await labels(), []);
  assert.match(await page.textContent('#missing'), /sparks/i);
});

test('by keyboard the focus stays on the screen after Enter and after Back', async () => {
  const { page } = await pageOf('focus', ledger, '', { viewport: { width: 1280, height: 500 } });
  const focusInSight = () => page.waitForFunction(() => {
    const { top, bottom } = document.activeElement.getBoundingClientRect();
    return document.activeElement !== document.body && bottom > 0 && top < innerHeight;
  });
  await changing(page, () => page.press('#row-12', 'Enter'));
  await focusInSight();
  await changing(page, () => page.press('#isolate', 'Enter'));
  await focusInSight();
  for (let step = 0; step < 2; step++) {
    await changing(page, () => page.evaluate(() => history.back()));
    await focusInSight();
  }
});

test('a page that was followed says that it has ended, wherever it is scrolled to', async () => {
  shell(`head -n 300 ${data}/hc.hp >ends.hp; hp2chart -q --follow ends.hp --every 1s -o ends.html >/dev/null 2>&1 & echo $! >pid; until [ -s ends.html ]; do sleep 0.1; done`);
  const { page } = await open('ends.html', { viewport: { width: 1280, height: 400 } }).finally(() => shell('sleep 0.3; kill $(cat pid)'));
  await page.evaluate(() => scrollTo(0, 300));
  await page.getByText('Ended').waitFor();
  assert.ok(await page.evaluate(() => scrollY > 0 && document.getElementById('live').getBoundingClientRect().top >= 0));
  await page.reload();
  await page.getByText('Ended').waitFor();
});

test('isolating a family of bands keeps all that its row counted', async () => {
  const { page } = await pageOf('family', `${data}/hi-fixed.eventlog.zst --baseline ${data}/hi.eventlog.zst`, '#tab=comparison');
  const row = () => page.locator('#table tbody tr').first().locator('[data-label="mean change"]').textContent();
  const before = await row();
  assert.match(await page.textContent('#row-0'), /and \d like it/);
  await changing(page, () => page.click('#row-0'));
  await changing(page, () => page.click('#isolate'));
  assert.equal(await row(), before);
});
