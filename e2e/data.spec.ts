import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test, type Playground } from './support/playground';
import { quietCluster } from './support/scenarios';

const fixture = (name: string) => readFileSync(`fixtures/${name}`, 'utf8');
const pick = (playground: Playground, files: Parameters<Page['setInputFiles']>[1]) =>
  playground.dialog.locator('input[type=file]').setInputFiles(files);

async function openExport(playground: Playground, tab: string) {
  await playground.button('Export').click();
  await playground.dialog.getByRole('tab', { name: tab }).click();
}

async function download(playground: Playground, what: string) {
  const started = playground.page.waitForEvent('download');
  await playground.button(`Download: ${what}`).click();
  return readFileSync(await (await started).path());
}

const startAfresh = (playground: Playground) => playground.open(quietCluster(), 60);

test('traffic is imported', async ({ playground, page }) => {
  await test.step("a UTF-16 file is previewed from a workload's controls, and the chosen column becomes its load", async () => {
    await startAfresh(playground);
    await playground.press('web', 'Replay traffic from a CSV file');
    const buffer = Buffer.from(`\uFEFF${fixture('traffic/grafana.csv').replaceAll(',', '\t')}`, 'utf16le');
    await pick(playground, { name: 'panel.csv', mimeType: 'text/csv', buffer });
    await expect(playground.dialog).toContainText('Choose from "checkout" and "search"');
    await expect(playground.button('Import', playground.dialog)).toBeDisabled();
    await playground.fill({ Column: 'checkout' });
    await expect(playground.dialog.getByRole('img', { name: 'up to 480 requests per second, over 20m' })).toBeVisible();
    await playground.submit({}, 'Import');
    await playground.goTo('11m');
    await expect(playground.knob('Load')).toHaveValue('480');
  });

  await test.step('pasted traffic with unclear dates asks, and is imported with the answer', async () => {
    await startAfresh(playground);
    await playground.paste('Day;Requests\n01/02/2026;10,5\n02/02/2026;20');
    await expect(playground.dialog).toContainText(':2: In "01/02/2026", either the day or the month');
    await playground.submit({ Dates: 'day-first' }, 'Import');
    await playground.expectTime(60);
    const { scenario } = await playground.share();
    expect(scenario.timeline).toMatchObject([
      {
        at: 60,
        app: {
          name: 'web',
          load: {
            points: [
              [0, 10.5],
              [86_400, 20],
            ],
          },
        },
      },
    ]);
    expect(scenario.duration).toBe(86_460);
  });

  await test.step("Prometheus' JSON is replayed, and the charts show its times of day", async () => {
    await startAfresh(playground);
    const result = [
      {
        metric: {},
        values: [
          [1773478800, '80'],
          [1773480600, '480'],
        ],
      },
    ];
    await playground.paste(JSON.stringify({ status: 'success', data: { resultType: 'matrix', result } }));
    await playground.submit({}, 'Import');
    await playground.goTo('31m');
    await expect(playground.clock).toContainText('09:30 UTC');
    await expect(page.locator('[data-panel=charts]').getByText('09:30', { exact: true })).toBeVisible();
    await playground.select('web');
    await expect(playground.knob('Load')).toHaveValue('480');
  });

  await test.step('a large file is read without holding up the page', async () => {
    await startAfresh(playground);
    const rows = Array.from({ length: 40_000 }, (_, index) => `${1_773_532_200 + 15 * index},${100 + (index % 50)}`);
    await playground.button('Import').click();
    const worker = playground.page.waitForEvent('worker');
    await pick(playground, { name: 'week.csv', mimeType: 'text/csv', buffer: Buffer.from(rows.join('\n')) });
    expect((await worker).url()).toContain('read.worker');
    await expect(playground.dialog).toContainText('40,000 points', { timeout: 60_000 });
  });
});

test('a cluster is imported', async ({ playground, page }) => {
  await test.step("pasted kubectl top output sets a running workload's usage", async () => {
    await startAfresh(playground);
    await playground.paste(fixture('cluster/top.txt').replace('240m', '540m'));
    await playground.submit({}, 'Import');
    // The table's three pods, at 350m, serve the 100 requests per second.
    expect((await playground.share()).scenario.timeline).toMatchObject([
      { app: { name: 'web', cpuPerRequest: '10.5ms', memory: '320Mi' } },
      { scale: { app: 'web', replicas: 3 } },
    ]);
  });

  await test.step('pasted nodes replace the pools, and Undo brings them back', async () => {
    await startAfresh(playground);
    await playground.paste(fixture('cluster/nodes.yaml'));
    await playground.submit({}, 'Import');
    await expect(playground.nodes('general')).toHaveCount(3);
    await expect(page.locator('[data-pool=main]')).toHaveCount(0);
    await playground.button('Undo', page.getByRole('banner')).click();
    await expect(page.locator('[data-pool=main]')).toHaveCount(1);
  });

  await test.step('a real cluster comes in, meets a fivefold spike, and its changes go out', async () => {
    await startAfresh(playground);
    await playground.button('Import').click();
    await pick(
      playground,
      ['app.yaml', 'describe.yaml', 'nodes.yaml', 'top.txt'].map((name) => `fixtures/cluster/${name}`),
    );
    await playground.dialog.getByRole('radio').last().check();
    await playground.submit({}, 'Import');
    await expect(page.locator('[data-pool=general]')).toBeVisible();
    await playground.goTo('1m');
    await playground.more('web', 'Spike');
    await playground.goTo('5m');
    // 375 requests per second need 3,750m, which at 60% of 500m is at least 12.5 pods.
    await playground.expectReady('web', /of 1[2-9]$/);
    expect(JSON.stringify((await playground.share()).scenario)).not.toContain('MARKER');

    await playground.paste(
      fixture('cluster/app.yaml').replace('cpu: 500m', 'cpu: 400m').replace('maxReplicas: 40', 'maxReplicas: 25'),
    );
    await playground.submit({}, 'Import');
    await playground.goTo('6m');
    await openExport(playground, 'Changed objects');
    await expect(playground.dialog.locator('pre')).toHaveText(
      `kubectl patch deployment web -p '{"spec":{"template":{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"400m"}}}]}}}}'
kubectl patch horizontalpodautoscaler web -p '{"spec":{"maxReplicas":25}}'`,
    );
    await playground.dialog.getByRole('tab', { name: 'gcloud' }).click();
    await expect(playground.dialog).toContainText(
      'node-pools create gpu --cluster="$CLUSTER" --machine-type=n1-standard-8',
    );
  });
});

test('a run is exported', async ({ playground, page }, info) => {
  await test.step('the exported scenario, imported again, gives the same run', async () => {
    await startAfresh(playground);
    await playground.setLoad('web', 700);
    await playground.goTo('10m');
    const { hash } = await playground.share();
    await openExport(playground, 'Files');
    const buffer = await download(playground, 'Scenario (YAML)');
    await playground.button('Close', playground.dialog).click();
    await playground.button('Import').click();
    await pick(playground, { name: 'exported.yaml', mimeType: 'application/yaml', buffer });
    await playground.submit({}, 'Import');
    await playground.ready();
    await playground.goTo('10m');
    expect((await playground.share()).hash).toBe(hash);
  });

  await test.step('a count that was set by hand is exported', async () => {
    await startAfresh(playground);
    await page.getByRole('tab', { name: 'kubectl' }).click();
    await page.getByLabel('kubectl command').fill('scale deploy web --replicas=6');
    await page.keyboard.press('Enter');
    await playground.expectReady('web', /of 6$/);
    await openExport(playground, 'Changed objects');
    await expect(playground.dialog.locator('pre')).toHaveText(
      `kubectl patch deployment web -p '{"spec":{"replicas":6}}'`,
    );
  });

  await test.step('series are saved at full resolution, and graph and charts as images with something on them', async () => {
    await playground.button('Close', playground.dialog).click();
    await startAfresh(playground);
    await playground.goTo('2h');
    await openExport(playground, 'Files');
    const [header = '', ...rows] = (await download(playground, 'Series (CSV)')).toString().trimEnd().split('\r\n');
    expect(rows.length).toBeGreaterThanOrEqual(481);
    expect(rows.at(-1)?.split(',')[header.split(',').indexOf('load/web')]).toBe('100');
    for (const what of ['Graph (PNG)', 'Charts (PNG)']) {
      const body = await download(playground, what);
      await info.attach(what, { body, contentType: 'image/png' });
      const pixelsInAppColor = await page.evaluate(async (base64) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
        context.drawImage(image, 0, 0);
        return new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer).filter(
          (pixel) => pixel === 0xffed6f2f,
        ).length;
      }, body.toString('base64'));
      expect(pixelsInAppColor, what).toBeGreaterThan(500);
    }
  });
});

// Without the playground fixture, which fails its test on any violation.
test('the page forbids inline and outside code, and serves the schema', async ({ page, request }) => {
  await page.goto('./');
  const policy = await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  expect(policy).toContain("default-src 'none'; script-src 'self';");
  expect(policy).not.toMatch(/unsafe|\*|http/);
  await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow(/Content Security Policy/);
  expect(await (await request.get('scenario.schema.json')).json()).toMatchObject({ title: 'Scalescope Scenario' });
});
