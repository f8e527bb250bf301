/** What the tests and the benchmark of the page share: the program, and a real browser. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, firefox } from 'playwright-core';

export const source = fileURLToPath(new URL('../..', import.meta.url)).slice(0, -1);
export const scratch = mkdtempSync(join(tmpdir(), 'hp2chart-'));
/** A later Playwright sends Debian's Firefox a command that it lacks, so package.json holds this one. */
export const browser = await (process.env.BROWSER === 'firefox' ? firefox.launch({ channel: 'moz-firefox', executablePath: '/usr/bin/firefox-esr' })
  : chromium.launch({ executablePath: '/usr/bin/chromium' }));

export async function finish() {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

/** @param {string} command for a shell, in which hp2chart is the one under test */
export function shell(command) {
  return execFileSync('sh', ['-c', command], { cwd: scratch, encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe' });
}

/**
 * `faults` gathers errors, and requests for anything but the page.
 * @param {string} name of a file in the scratch directory
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function open(name, options) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
  const faults = [];
  page.setDefaultTimeout(15000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => !/^(blob|data|file):/.test(request.url()) && faults.push(request.url()));
  await page.goto(`file://${join(scratch, name)}`);
  return { page, faults };
}

/**
 * Returns how many milliseconds the page took to draw the view.
 * @param {import('playwright-core').Page} page
 * @param {string} fragment
 */
export function show(page, fragment) {
  return page.evaluate((hash) => new Promise((done) => {
    const start = performance.now();
    addEventListener('hashchange', () => done(document.body.offsetHeight && performance.now() - start), { once: true });
    location.hash = hash;
  }), fragment);
}
