/** bench.js LOG: the size of a log's page, and how soon it shows its chart and answers a zoom. */
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { finish, open, scratch, shell, show } from './browser.js';

shell(`hp2chart -q '${resolve(process.argv[2])}' -o page.html`);
const { page } = await open('page.html');
await page.waitForSelector('#chart > svg');
const [shown, end] = await page.evaluate(() => [performance.now(), window.hp2chart.answer.times.at(-1)]);
const zooms = [];
for (let i = 1; i <= 9; i++) zooms.push(await show(page, `from=${((end * i) / 50).toFixed(6)}&to=${(end * (1 - i / 50)).toFixed(6)}`));
zooms.sort((one, other) => one - other);
console.log(`${(statSync(`${scratch}/page.html`).size / 1e6).toFixed(1)} MB, shown in ${shown.toFixed(0)} ms, zoomed in ${zooms[4].toFixed(0)} ms`);
await finish();
