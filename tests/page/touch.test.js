/** The page on a phone. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { finish, open, shell, source } from './browser.js';

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

after(finish);

for (const tab of ['heap', 'comparison', 'memory', 'gc']) {
  test(`a tap gives values on the screen, a swipe scrolls, and a button zooms: ${tab}`, async () => {
    shell(`hp2chart ${source}/examples/ledger.eventlog --baseline ${source}/examples/ledger-fixed.eventlog.zst -o phone.html`);
    const { page, faults } = await open(`phone.html#tab=${tab}`, PHONE);
    const box = await page.locator('#chart > svg').first().boundingBox();
    const [x, y] = [box.x + 0.9 * box.width, box.y + 0.5 * box.height];
    await page.touchscreen.tap(x, y);
    const tip = await page.locator('.tip').boundingBox();
    assert.ok(tip.x >= 0 && tip.x + tip.width <= 390 && tip.y >= 0 && tip.y + tip.height <= 700);
    assert.match(await page.textContent('.tip'), /At 2\.\d+ s/);
    const protocol = await page.context().newCDPSession(page);
    for (const [type, moved] of [['touchStart', 0], ['touchMove', 40], ['touchMove', 120], ['touchEnd', 120]]) {
      await protocol.send('Input.dispatchTouchEvent', { type, touchPoints: type === 'touchEnd' ? [] : [{ x: x - moved / 4, y: y - moved }] });
    }
    await page.waitForFunction(() => scrollY > 20);
    assert.doesNotMatch(page.url(), /from=/);
    await page.click('#zoom-in');
    await page.waitForSelector('#unzoom');
    assert.deepEqual(faults, []);
  });
}

test('every control is large enough for a finger, and no table hides a column', async () => {
  shell(`hp2chart ${source}/examples/ledger.eventlog --baseline ${source}/examples/ledger-fixed.eventlog.zst -o phone.html --overview suite.html`);
  const tabs = ['heap', 'comparison', 'memory', 'gc', 'threads', 'stacks'].map((tab) => `phone.html#tab=${tab}&from=0.1&band=Main.rankAccounts/Main.main`);
  for (const address of [...tabs, 'suite.html']) {
    const { page } = await open(address, PHONE);
    await page.waitForFunction(() => window.hp2chart);
    const amiss = await page.evaluate(() => [
      ...[...document.querySelectorAll('button:not(.flame *), select, input, summary')].filter(({ offsetWidth, offsetHeight }) => offsetHeight > 0 && Math.min(offsetWidth, offsetHeight) < 44),
      ...[...document.querySelectorAll('td')].filter((cell) => cell.getBoundingClientRect().right > innerWidth),
    ].map(({ outerHTML }) => outerHTML));
    assert.deepEqual(amiss, [], address);
    await page.close();
  }
});
