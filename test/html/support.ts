import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!path) throw new Error('Install Chromium, or set CHROMIUM to the path of its executable.');
  return path;
}

/** Gives a function that opens a report. A test fails if its page logs an error or loads a URL. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium() });
  });
  afterAll(() => browser?.close());

  return async (file, { hash = '', ...options } = {}) => {
    const url = pathToFileURL(file).href;
    const viewport = { width: 1440, height: 900 };
    const page = await browser.newPage({ viewport, offline: true, ...options });
    const troubles = [];
    page.on('console', (message) => troubles.push(message.text()));
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('request', (request) => request.url().startsWith(url) || troubles.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(troubles).toEqual([]);
    });
    await page.goto(url + hash);
    return page;
  };
}

export function shown(page, selector) {
  return page.locator(selector).filter({ visible: true }).allTextContents();
}

export function overflowsSideways(page) {
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}
