import { readFileSync } from 'node:fs';
import { expect, test } from './support/playground';
import { quietCluster } from './support/scenarios';

const WITH_PROXY = readFileSync('fixtures/cluster/app.yaml', 'utf8').replace(
  '      containers:\n',
  '$&        - { name: sql-proxy, image: proxy, resources: { requests: { cpu: 50m, memory: 64Mi } } }\n',
);
const TOP = ['x2kqp', 'm8zrt', 'bn5wl'].flatMap((pod) =>
  ['app 200m 300Mi', 'sql-proxy 20m 20Mi'].map((row) => `web-7d4b9c8f6d-${pod} ${row}`),
);
const FILES = Object.entries({
  'app.yaml': WITH_PROXY,
  'top.txt': ['POD NAME CPU(cores) MEMORY(bytes)', ...TOP].join('\n'),
  'day.csv': 'time,rps\n06:00,20\n12:00,120\n18:00,40',
}).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) }));

test("Import asks for a snapshot's moment, and offers the serving container", async ({ playground }) => {
  await playground.open(quietCluster());
  await playground.button('Import').click();
  const { dialog } = playground;
  await dialog.locator('input[type=file]').setInputFiles(FILES);
  const card = dialog.getByRole('region', { name: 'Usage' });
  await expect(card).toContainText('When was kubectl top run?');
  await expect(dialog.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  await card.getByRole('button', { name: 'At the peak' }).click();
  await expect(dialog).toContainText('each costs 5ms');
  await card.getByLabel('When kubectl top was run').fill('18:00');
  await expect(dialog).toContainText('each costs 15ms');
  await expect(card.getByLabel('web', { exact: true })).toHaveValue('app');
  await card.getByLabel('web', { exact: true }).selectOption('sql-proxy');
  await expect(dialog).toContainText('each costs 1.5ms');
  await dialog.getByLabel('Start a new cluster').check();
  await playground.submit({}, 'Import');
  expect((await playground.share()).scenario.apps.web).toMatchObject({
    container: 'sql-proxy',
    cpuPerRequest: '1.5ms',
  });
});
