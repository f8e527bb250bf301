/** The HTML page in a real browser. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { finish, open, scratch, shell, source } from './browser.js';

const ledger = `${source}/examples/ledger.eventlog`;
const fixed = `${source}/examples/ledger-fixed.eventlog.zst`;

after(finish);

test('the mouse alone zooms, finds the line of a leak, and opens the remainder', async () => {
  shell(`hp2chart '${ledger}' -o ledger.html`);
  const { page, faults } = await open('ledger.html');
  const box = await page.locator('#chart > svg').boundingBox();
  const at = (across, down) => [box.x + across * box.width, box.y + down * box.height];
  await page.mouse.move(...at(0.8, 0.75));
  assert.match(await page.textContent('.tip'), /auditTrail/);
  await page.mouse.click(...at(0.8, 0.75));
  assert.match(await page.locator('#selection dl').textContent(), /Ledger.hs:29/);
  await page.evaluate(() => scrollTo(0, 0));
  await page.mouse.move(...at(0.4, 0.5));
  await page.mouse.down();
  await page.mouse.move(...at(0.8, 0.5), { steps: 3 });
  await page.mouse.up();
  await page.waitForSelector('#unzoom');
  assert.match(await page.textContent('#command'), /--from [01][\d.]* --to 2\.\d+/);
  assert.doesNotMatch(await page.textContent('#legend'), /parseEntry/);
  await page.goBack();
  await page.waitForSelector('#unzoom', { state: 'detached' });
  await page.getByText('click to open').click();
  await page.waitForSelector('#unhide');
  assert.match(await page.textContent('#legend'), /SYSTEM/);
  assert.deepEqual(faults, []);
});

test('the keyboard alone zooms, searches and opens a frame', async () => {
  shell(`hp2chart '${ledger}' -o keys.html`);
  const { page } = await open('keys.html');
  await page.focus('#chart');
  for (const key of ['PageDown', 'Enter', 'PageDown', 'PageDown', 'Enter']) await page.keyboard.press(key);
  await page.waitForSelector('#unzoom');
  await page.locator('#search').pressSequentially('audittrail.x', { delay: 20 });
  await page.getByText('1 band found').waitFor();
  await page.press('#to-stacks', 'Enter');
  const frame = page.locator('.flame button', { hasText: /^buildIndex/ }).first();
  await frame.press('Enter');
  await page.waitForURL(/frame=/);
  await page.locator('.flame button[style*="width: 100%"]', { hasText: /^buildIndex/ }).first().waitFor();
});

test('a band has the trend and the rate that the C program gives it', async () => {
  const censuses = Array.from({ length: 60 }, (_, i) =>
    `BEGIN_SAMPLE ${1000 * i}\nslow\t${100000 + 250 * 4 * i}\nstairs\t${1000000 * Math.floor(i * 0.06)}\nEND_SAMPLE ${1000 * i}\n`);
  writeFileSync(`${scratch}/trends.hp`, censuses.join(''));
  shell('hp2chart -q trends.hp -o trends.html');
  for (const [band, words] of [['slow', /growing \+3\.5 KiB\/h/], ['stairs', /undecided/]]) {
    const { page } = await open(`trends.html#band=${band}`);
    assert.match(await page.locator('#selection dl').textContent(), words);
  }
});

test('labels stay text, on the page and in its command', async () => {
  const label = `</script><img src=x onerror=alert(1)>'$(touch made)<!--`;
  writeFileSync(`${scratch}/odd.hp`, `JOB "</title><img>"\n${[1, 2].map((time) => `BEGIN_SAMPLE ${time}\n${label}\t90\nB\t10\nEND_SAMPLE ${time}\n`).join('')}`);
  shell('hp2chart -q odd.hp -o odd.html');
  const { page, faults } = await open('odd.html');
  await page.click('#legend-0');
  await page.click('#hide');
  await page.waitForSelector('#unhide');
  const json = JSON.parse(shell((await page.textContent('#command')).replace(/figure.svg$/, '- --format json && test ! -e made')));
  assert.deepEqual(json.totals, [10, 10]);
  assert.equal(await page.locator('img').count(), 0);
  assert.deepEqual(faults, []);
});

test('without scripts it shows the static chart', async () => {
  shell(`hp2chart '${ledger}' -o static.html`);
  const { page } = await open('static.html', { javaScriptEnabled: false });
  assert.ok(await page.locator('#tab-heap svg').isVisible());
});

test('a thinned page says so, and keeps the peak', async () => {
  const censuses = Array.from({ length: 30000 }, (_, i) => `BEGIN_SAMPLE ${i + 1}\nA\t${i === 12345 ? 9999 : 100 + (i % 7)}\nEND_SAMPLE ${i + 1}\n`);
  writeFileSync(`${scratch}/long.hp`, censuses.join(''));
  shell('hp2chart -q long.hp -o long.html');
  const { page } = await open('long.html');
  await page.getByText(/Thinned to .* of 30,000 censuses/).waitFor();
  assert.equal(await page.evaluate(() => window.hp2chart.answer.bands[0].peak), 9999);
});

for (const options of [{ colorScheme: 'light' }, { colorScheme: 'dark', viewport: { width: 375, height: 700 } }]) {
  test(`every tab fits, and axe finds nothing serious: ${options.colorScheme}`, async () => {
    shell(`hp2chart '${ledger}' --baseline '${fixed}' -o tabs.html --overview suite.html`);
    shell(`hp2chart '${source}/examples/shop-history.jsonl' -o history.html`);
    shell(`hp2chart --chart diagnosis '${source}'/tests/data/diagnosis/accesslog-* -o why.html`);
    const views = [...['heap', 'comparison', 'memory', 'gc', 'threads', 'stacks'].map((tab) => ['tabs.html', tab]),
      ['suite.html', 'overview'], ['history.html', 'history'], ['why.html', 'diagnosis'], ['why.html', 'step-2']];
    for (const [file, tab] of views) {
      const { page, faults } = await open(`${file}#tab=${tab}&band=Main.rankAccounts/Main.main`, options);
      await page.waitForFunction(() => window.hp2chart);
      assert.ok(await page.locator(`#tab-${tab}`).isVisible());
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), tab);
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${tab}-${options.colorScheme}.png`, fullPage: true });
      assert.deepEqual(faults, []);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)).map(({ id, nodes }) => `${tab} ${id} ${nodes[0].html}`), []);
      await page.close();
    }
  });
}
