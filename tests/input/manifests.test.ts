import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isWorkload, podTemplateOf, qualifiedName } from '../../src/kube/manifests';
import { GI, MI } from '../../src/kube/quantity';
import { podRequests } from '../../src/kube/requests';
import { decodeLink, encodeLink } from '../../src/scenario/link';
import { writeScenario } from '../../src/scenario/write';
import { Run } from '../support/run';
import { fixture, read, scenarioYaml } from './support';

const FILES = readdirSync('fixtures/manifests').filter((name) => name.endsWith('.yaml'));
const textOf = (number: string) => fixture(`manifests/${FILES.find((name) => name.startsWith(number))}`);
const open = (number: string) => read(textOf(number));
const specOf = (number: string, kind: string, name: string) =>
  open(number).scenario.manifests.find((each) => each.kind === kind && each.metadata.name === name).spec;
const lines = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));
const utilization = (name: string, averageUtilization: number) => ({
  type: 'Resource',
  resource: { name, target: { type: 'Utilization', averageUtilization } },
});

test.each([
  { file: '01', pods: { storefront: [undefined, 120, 96 * MI], 'basket-store': [2, 80, 220 * MI] } },
  { file: '02', pods: { 'prod-gateway': [undefined, 0, 0] } },
  { file: '03', pods: { 'shop/search': [7, 350, 768 * MI] } },
  { file: '04', pods: { mailer: [1, 100, 128 * MI], resizer: [2, 400, 384 * MI], pricing: [4, 250, 256 * MI] } },
  { file: '05', pods: { invoices: [2, 2000, 576 * MI], receipts: [2, 200, 256 * MI] } },
  {
    file: '06',
    pods: {
      'q-number': [1, 500, 128e6],
      'q-integer': [1, 2000, 134_217_728],
      'q-exponent': [1, 100, 129e6],
      'q-fraction': [1, 250, 1_610_612_736],
      'q-kilo': [1, 1500, 262_144_000],
      'q-huge': [1, 1e6, 1e9],
      'q-milli': [1, 100, 1],
    },
  },
  { file: '07', pods: { seatmap: [3, 600, 400 * MI] } },
  { file: '09', pods: { refunds: [0, 300, 320 * MI] } },
  {
    file: '10',
    pods: { ledger: [3, 1000, 2 * GI], settle: [undefined, 1500, GI], 'node-logs': [undefined, 90, 180 * MI] },
  },
  { file: '11', pods: { encoder: [3, 900, GI], catalog: [2, 200, 256 * MI] } },
  { file: '12', pods: { reviews: [2, 100, 128 * MI] } },
])('file $file gives its workloads, also from a written file and from a link', ({ file, pods }) => {
  const { scenario, said } = open(file);
  const found = scenario.manifests.filter(isWorkload).map((workload) => {
    const { cpuMilli, memoryBytes } = podRequests(podTemplateOf(workload).spec);
    return [qualifiedName(workload.metadata), [workload.spec.replicas, cpuMilli, memoryBytes]];
  });
  expect(Object.fromEntries(found)).toEqual(pods);
  for (const app of Object.keys(pods)) expect(said('assumed').join('\n')).toContain(`apps.${app} `);
  expect(read(writeScenario(scenario)).scenario).toStrictEqual(scenario);
  expect(decodeLink(encodeLink({ scenario, time: 7 }))).toStrictEqual({
    ok: true,
    scenario,
    time: 7,
    engineDiffers: false,
  });
});

test.each([
  { file: '01', skipped: [/Service storefront/, /ServiceAccount storefront/, /ConfigMap storefront-notes/] },
  {
    file: '02',
    skipped: [/Secret prod-gateway/, /Pod prod-gateway-smoke.*hook/],
    warning: [/no CPU request.*<unknown>/],
  },
  { file: '03', folded: [/ReplicaSet .*Deployment shop\/search/, /Pod .*Deployment shop\/search/] },
  {
    file: '04',
    warning: [/no longer serve autoscaling\/v2beta1/, /apps\/v1/, /no longer serve autoscaling\/v2beta2/, /apps\/v1/],
  },
  { file: '05', warning: [/log-shipper of receipts has no CPU request/] },
  { file: '06', warning: [/q-huge.*1,000 CPU.*Pending/, /q-milli.*512Mi/] },
  { file: '07' },
  { file: '08', refused: [/^f:4: This is a Helm template.*helm template/] },
  { file: '09', skipped: [/TriggerAuthentication/] },
  { file: '10' },
  { file: '11' },
  {
    file: '12',
    warning: [/orphan.*Deployment review, is not there.*reviews/],
    refused: [
      /^f:30: Deployment uploads.*"1GB".*1G or 1Gi/,
      /^f:38: .*upside-down.*minimum 10 is above the maximum 4/,
      /^f:59: Deployment ratings.*resources\.request:.*requests/,
      /^f:73: Deployment exports.*800m is above the limit 500m/,
    ],
  },
])('file $file is reported with nothing left out or added', ({ file, ...expected }) => {
  for (const severity of ['skipped', 'folded', 'warning', 'refused'] as const) {
    expect(open(file).said(severity)).toEqual(lines(...(expected[severity] ?? [])));
  }
});

test('a workload that selects Spot and a team gets such a pool, or a warning if the pools are given', () => {
  expect(open('11').scenario.cluster.nodePools).toContainEqual(
    expect.objectContaining({ spot: true, labels: { team: 'media' } }),
  );
  const given = read(textOf('11'), scenarioYaml('{ cluster: { nodePools: [{ name: a }] } }'));
  expect(given.said('warning')).toEqual(lines(/encoder: No node pool matches/));
});

test('a Helm template imports nothing', () => expect(open('08').scenario).toBeNull());

test('secrets and the last applied configuration do not enter a scenario', () => {
  expect(JSON.stringify([open('02'), open('03')])).not.toMatch(/MARKER-|last-applied/);
});

test('an autoscaling/v1 HPA takes further metrics from its annotation', () => {
  const metrics = [utilization('cpu', 65), utilization('memory', 85)];
  expect(specOf('03', 'HorizontalPodAutoscaler', 'search')).toMatchObject({ minReplicas: 2, maxReplicas: 18, metrics });
});

test('old HPAs keep their metrics and behavior, and gain neither', () => {
  const hpa = (name: string) => specOf('04', 'HorizontalPodAutoscaler', name);
  expect(Object.keys(hpa('mailer'))).toEqual(['scaleTargetRef', 'maxReplicas']);
  expect(open('04').said('imported')[0]).toContain('from 1 to 6 on CPU at 80%');
  expect(hpa('resizer').metrics).toEqual([
    utilization('cpu', 55),
    { type: 'Resource', resource: { name: 'memory', target: { type: 'AverageValue', averageValue: '300Mi' } } },
  ]);
  expect(hpa('pricing-hpa')).toMatchObject({
    metrics: [{ pods: { metric: { name: 'requests_per_second' }, target: { averageValue: '12500m' } } }],
    behavior: {
      scaleUp: { policies: [{ type: 'Pods', value: 2, periodSeconds: 60 }] },
      scaleDown: { selectPolicy: 'Disabled' },
    },
  });
});

test('a merge key is shallow', () => {
  const { metadata, spec } = specOf('07', 'Deployment', 'seatmap').template;
  expect(metadata.labels).toEqual({ app: 'seatmap', tier: 'web', track: 'stable' });
  expect(spec.containers[1].resources).toEqual({ requests: { cpu: '450m', memory: '200Mi' } });
});

test("KEDA's target becomes a queue worker, and its subscription is not kept", () => {
  const { scenario } = open('09');
  expect(scenario.apps.refunds).toMatchObject({ queue: true, load: 0 });
  expect(specOf('09', 'ScaledObject', 'refunds').triggers).toEqual([
    { type: 'gcp-pubsub', metadata: { value: '40', mode: 'SubscriptionSize' } },
  ]);
});

test.each([
  { name: 'the HPA raises the gateway to its minimum', file: '02', series: 'readyPods/prod-gateway', value: 3 },
  { name: 'a pod of 1000 CPUs stays Pending', file: '06', series: 'pendingPods/q-huge', value: 1 },
  { name: 'a worker without messages stays at zero', file: '09', series: 'replicas/refunds', value: 0 },
  { name: 'ephemeral storage keeps no pod Pending', file: '10', series: 'readyPods/ledger', value: 3 },
  { name: 'a CronJob is not always on', file: '10', series: 'readyPods/settle', value: 0 },
])('when run, $name', ({ file, series, value }) => {
  expect(new Run(open(file).scenario).to('20m').value(series)).toBe(value);
});

test('the order of documents does not change a run', () => {
  const documents = textOf('04').split(/^---$/m);
  const [forward, backward] = [documents, documents.toReversed()].map((each) =>
    new Run(read(...each).scenario).to('10m'),
  );
  for (const app of ['mailer', 'resizer', 'pricing']) {
    expect(backward.series(`replicas/${app}`)).toEqual(forward.series(`replicas/${app}`));
  }
});
