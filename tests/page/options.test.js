/** Every option that shapes a chart either holds in the page, or is said not to. The options come from the program's own table. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { finish, open, scratch, shell, source } from './browser.js';

const SECTIONS = ['Choose what is shown', 'Change how it looks', 'Make a figure', 'As in hp2ps'];
/** A value for each that takes one, which changes the example's chart; and any option that it needs. */
const VALUES = {
  '--clock': 'wall', '--from': '1', '--to': '1', '--last': '1s', '--include': 'audit', '--exclude': 'audit',
  '--only': 'Main.rankAccounts/Main.main', '--hide': 'Main.rankAccounts/Main.main', '--group-by': 'module',
  '--bands': '3', '--trace': '20', '--sort': 'growth', '--skip': '1', '--markers': 'serve', '--messages': '.', '--overlay': 'heap',
  '--style': 'lines', '--size': '500x400', '--scale': '3', '--theme': 'dark', '--title': 'T', '--legend': 'none', '--x-max': '1', '--y-max': '9M',
  '--colors': 'colours', '--preset': 'paper', '--rename': 'amount=A', '--color': 'amount=black', '--note': '1=N', '--subtitle': 'S', '--footer': 'F',
  '--x-label': 'X', '--y-label': 'Y', '--font': 'Inter', '--font-size': '9', '--units': 'decimal',
};
const ATTACHED = { '-m': '3', '-t': '5' };

after(finish);

function optionsToTry() {
  const sections = shell('hp2chart --help-all').split('\n\n').filter((text) => SECTIONS.some((title) => text.startsWith(`${title}:`)));
  assert.equal(sections.length, SECTIONS.length);
  return [...sections.join('\n').matchAll(/^ {2,6}(?:-\w, )?(--[\w-]+|-\w)( [A-Z])?/gm)]
    .map(([, name, takesValue]) => (takesValue ? `${name} ${VALUES[name] ?? assert.fail(`give ${name} a value here`)}` : name + (ATTACHED[name] ?? '')));
}

/** What the page looks like, apart from its command; and what that command draws. */
async function outcomeOf(words) {
  const said = shell(`hp2chart log.eventlog ${words} -o options.html 2>&1 || true`);
  if (said.includes('has no effect on the HTML page')) return null;
  const { page } = await open('options.html');
  const command = await page.textContent('#command:not(:empty)');
  const look = await page.evaluate(() => {
    document.getElementById('repeat').remove();
    return getComputedStyle(document.body).backgroundColor + [...document.querySelectorAll('header, #tab-heap, footer p')].map(({ outerHTML }) => outerHTML).join('').replace(/<noscript>.*<\/noscript>/s, '');
  });
  await page.close();
  return { look, drawn: shell(command.replace(/figure.svg$/, '-')) };
}

test('each option holds in the page and in its command, or is refused', async () => {
  shell(`cp ${source}/examples/ledger.eventlog log.eventlog`);
  writeFileSync(`${scratch}/colours`, '#123456 Main.rankAccounts/Main.main\n');
  const plain = await outcomeOf('');
  const options = [...optionsToTry(), '--own Nothing --group-by own'];
  assert.ok(options.length > 50);
  const dropped = [];
  for (const words of options) {
    const outcome = await outcomeOf(words);
    if (outcome !== null && (outcome.look === plain.look || outcome.drawn === plain.drawn)) dropped.push(words);
  }
  assert.deepEqual(dropped, []);
});
