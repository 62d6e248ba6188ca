import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { chromium, type Browser } from '@playwright/test';
import sirv from 'sirv';
import { build } from 'vite';
import { findChromium } from '../setup/browsers.mjs';

/** Builds the site into `outDir`, and serves it to a new Chromium for as long as `visit` takes. */
export async function visitBuiltSite(
  outDir: string,
  visit: (browser: Browser, url: string) => Promise<void>,
): Promise<void> {
  await build({ root: join(import.meta.dirname, '../..'), logLevel: 'error', build: { outDir } });
  const browser = await chromium.launch({ executablePath: findChromium() });
  const server = createServer(sirv(outDir)).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    await visit(browser, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  } finally {
    server.close();
    await browser.close();
  }
}
