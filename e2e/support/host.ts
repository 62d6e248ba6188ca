import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import sirv from 'sirv';
import { SITE } from './site';

const PAGE = { file: 'index.html', type: 'text/html' };
/** The files that name the assets, by their paths. */
const CHANGED_FILES: Record<string, typeof PAGE> = {
  '/': PAGE,
  '/index.html': PAGE,
  '/service-worker.js': { file: 'service-worker.js', type: 'text/javascript' },
};

/** The built site on an origin of its own, which a test can update or take away. */
export class Host {
  url = '';
  reachable = true;
  /** In the second release every asset has another address and the first's are gone, as after a deployment. */
  release: 1 | 2 = 1;
  private readonly serveFile = sirv(SITE);

  /** `path` is within the site. */
  answer(path: string, request: IncomingMessage, response: ServerResponse): void {
    if (!this.reachable) return void response.destroy();
    if (this.release === 2 && /^\/assets\/(?!2\/)/.test(path)) return void response.writeHead(404).end();
    response.setHeader('cache-control', 'no-store');
    const changed = this.release === 2 && CHANGED_FILES[path];
    if (changed) {
      const text = readFileSync(join(SITE, changed.file), 'utf8')
        .replace(/(["/])assets\/(?=\w)/g, '$1assets/2/')
        .replaceAll('"revision":"', '"revision":"2')
        .replace('<html', '<html data-release="2"');
      response.writeHead(200, { 'content-type': changed.type }).end(text);
    } else {
      request.url = path.replace('/assets/2/', '/assets/');
      this.serveFile(request, response);
    }
  }
}

/** With no HTTP cache to fall back on, whatever works while the host is away comes from the service worker. */
export const test = base.extend<{ host: Host }>({
  serviceWorkers: 'allow',
  host: async ({ baseURL }, provide) => {
    const { pathname: root } = new URL(String(baseURL));
    const host = new Host();
    const server = createServer((request, response) => {
      const { pathname } = new URL(request.url ?? '', host.url);
      host.answer(pathname.slice(root.length - 1), request, response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    host.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${root}`;
    await provide(host);
    server.closeAllConnections();
    server.close();
  },
});

export async function visitOnce(page: Page, host: Host): Promise<void> {
  await page.goto(host.url);
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
}
