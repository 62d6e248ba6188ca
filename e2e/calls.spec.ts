import { libraryScenario } from '../tests/support/run';
import { deploymentYaml } from '../tests/input/support';
import { expect, test } from './support/playground';

const served = (name: string, hosts: string[] = []): string[] => [
  deploymentYaml(name, `env: ${JSON.stringify(hosts.map((value, index) => ({ name: `URL_${index}`, value })))}`),
  `{ apiVersion: v1, kind: Service, metadata: { name: ${name} }, spec: { selector: { app: ${name} } } }`,
];

test('calls are proposed on import, and a retry storm is started and ended in the inspector', async ({
  page,
  playground,
}) => {
  await page.goto('./');
  await playground.ready();
  const hosts = ['http://api/MARKER', 'ads:80'];
  await playground.paste([served('shop', hosts), served('api'), served('ads')].flat().join('\n---\n'));
  await playground.dialog.getByRole('checkbox', { name: 'shop → ads' }).uncheck();
  await expect(playground.dialog).toContainText('shop seems to call ads');
  await playground.submit({}, 'Import');
  // An import plays at once, and going to a time pauses it.
  await playground.goTo('4m');
  const openCaps = () => playground.button('Calls, caps and retries').click();

  await playground.select('api');
  await openCaps();
  await playground.turn({ 'Wait per request': '40' });
  await expect(playground.controls).toContainText('Give a time with its unit');
  await playground.turn({ 'Wait per request': '40 ms', Concurrency: '5' });
  await playground.set('shop', { Load: '200' });
  await openCaps();
  await expect(playground.button(/^shop → ads/, playground.controls)).toBeHidden();
  await playground.button(/^shop → api/, playground.controls).click();
  await playground.turn({ Retries: '2', Timeout: '500ms' });
  await playground.goTo('5m');
  await playground.set('shop', { Load: '70' });
  await playground.goTo('7m');
  await openCaps();
  await playground.button(/^shop → api/, playground.controls).click();
  await expect(playground.controls).toContainText(/Attempts\s*210 rps/);
  await expect(playground.controls).toContainText('retry storm');
  await playground.turn({ Retries: '0' });
  await playground.goTo('8m');
  await expect(playground.controls).toContainText(/Attempts\s*70 rps/);
  await expect(playground.controls).not.toContainText('retry storm');

  await playground.press('ads', 'Behaviour');
  await playground.fill({ 'Kind of app': 'grpc', 'CPU per request': '2m' });
  await playground.button(/Custom metrics/, playground.dialog).click();
  await playground.submit({ 'Metric name': 'jobs', Reads: 'own', Value: '400' });
  const { scenario } = await playground.share();
  expect(scenario.timeline.at(-1)).toMatchObject({
    app: { name: 'ads', connectionAge: '30m', cpuPerRequest: '2ms', metrics: { jobs: 400 } },
  });
  expect(JSON.stringify(scenario)).not.toContain('MARKER');
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('MARKER');
});

test('a model server asks for a GPU, Why adds a pool for it, and its probe gets a timeout', async ({ playground }) => {
  await playground.open({ ...libraryScenario('examples/one-app'), duration: 900, timeline: [], expect: [] });
  await playground.more('Cluster', 'Add an app');
  await playground.fill({ Name: 'llm', 'Kind of app': 'model' });
  await playground.dialog.getByText('Probes, hooks, disk and resizing').click();
  await playground.fill({ 'Readiness probe': true, Timeout: '5' });
  await playground.submit({}, 'Add');
  await playground.goTo('1m');
  await playground
    .button(/Add a pool with GPUs/)
    .first()
    .click();
  await playground.goTo('8m');
  await playground.expectReady('llm', '2 of 2');
  const { scenario } = await playground.share();
  expect(JSON.stringify(scenario.timeline)).toContain('"timeoutSeconds":5');
});
