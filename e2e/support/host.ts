import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base, expect, type Page } from '@playwright/test';

/** The built site on an origin of its own, which a test can update or take away. */
export class Host {
  url = '';
  reachable = true;
  /** In the second release every asset has another address and the first's are gone, as after a deployment. */
  release: 1 | 2 = 1;

  async answer(site: string, path: string, response: ServerResponse): Promise<void> {
    if (!this.reachable) return void response.destroy();
    if (this.release === 2 && /\/assets\/(?!2\/)/.test(path)) return void response.writeHead(404).end();
    const file = await fetch(new URL(path.replace('/assets/2/', '/assets/'), site));
    const type = file.headers.get('content-type') ?? '';
    let body: Buffer | string = Buffer.from(await file.arrayBuffer());
    if (this.release === 2 && (type.includes('html') || path.endsWith('service-worker.js'))) {
      body = body
        .toString()
        .replace(/(["/])assets\/(?=\w)/g, '$1assets/2/')
        .replaceAll('"revision":"', '"revision":"2')
        .replace('<html', '<html data-release="2"');
    }
    response.writeHead(file.status, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
  }
}

/** With no HTTP cache to fall back on, whatever works while the host is away comes from the service worker. */
export const test = base.extend<{ host: Host }>({
  serviceWorkers: 'allow',
  host: async ({ baseURL }, provide) => {
    const site = String(baseURL);
    const host = new Host();
    const server = createServer(({ url = '' }, response) => void host.answer(site, url, response));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    host.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${new URL(site).pathname}`;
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
