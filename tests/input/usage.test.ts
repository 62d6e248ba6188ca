import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { english } from '../../src/text/catalog';
import { describeNote } from '../../src/text/explain/input';
import { cpuHpa, deployment, manifest, targetRef } from '../support/manifests';
import { parseScenario, Run } from '../support/run';

function read(inputs, choices = {}, current) {
  const files = inputs.map((input, index) => ({
    name: `file-${index}`,
    text: typeof input === 'string' ? input : dump(input, { skipInvalid: true }),
  }));
  const result = readScenario(files, current, undefined, choices);
  return { ...result, report: result.notes.map((note) => describeNote(note, english)).join('\n') };
}

const run = (inputs, choices = {}) => new Run(read(inputs, choices).scenario).to('20m');
const counts = (of, app = 'web') => of.changes(`replicas/${app}`).map(({ value }) => value);
const box = (name, cpu, memory, limits) => ({
  name,
  image: name,
  resources: { requests: { cpu, memory }, limits },
});
const APP = box('app', '500m', '512Mi', { memory: '512Mi' });
const web = (containers = [APP], options = {}) => deployment('web', { replicas: 3, pod: { containers }, ...options });
const HPA = cpuHpa('web', 3, 40, 60);
const podName = (index) => `web-7d4b9c8f6d-x2k${10 + index}`;
const scenarioWith = (spec) => ({ apiVersion: 'scalescope/v1', kind: 'Scenario', spec });
const hpaOn = (metric, minReplicas = 1) =>
  manifest('HorizontalPodAutoscaler', 'web', {
    scaleTargetRef: targetRef('web'),
    minReplicas,
    maxReplicas: 50,
    metrics: [metric],
  });

/** With `--containers` if each row begins with a container's name. */
function top(pods, ...rows) {
  const header = `${rows[0].split(' ').length > 2 ? 'POD ' : ''}NAME CPU(cores) MEMORY(bytes)`;
  return [
    header,
    ...Array.from({ length: pods }, (_, index) => rows.map((row) => `${podName(index)} ${row}`)).flat(),
  ].join('\n');
}

describe('the serving container', () => {
  const PROXY = box('cloud-sql-proxy', '50m', '64Mi', { cpu: '100m', memory: '128Mi' });
  const BUSY = scenarioWith({ apps: { web: { load: 350, cpuPerRequest: '10ms', memory: '300Mi' } } });

  test.each([
    ['a proxy', PROXY],
    ['a proxy with the larger request', box('envoy', '600m', '64Mi', { memory: '64Mi' })],
    ['a small helper of an unknown name', box('tailer', '50m', '64Mi', { cpu: '50m' })],
  ])('is found after %s, and the order changes nothing', (_, other) => {
    const [first, second] = [
      [other, APP],
      [APP, other],
    ].map((containers) => run([BUSY, web(containers), HPA]));
    expect(first.value('servedPercent/web')).toBe(100);
    expect(first.value('replicas/web')).toBeGreaterThan(5);
    expect(counts(first)).toEqual(counts(second));
  });

  test('is the one that the annotation, the entry or the user names', () => {
    const containers = [APP, box('other', '100m', '64Mi')];
    const annotations = { 'kubectl.kubernetes.io/default-container': 'other' };
    const served = (inputs, choices = {}) => run(inputs, choices).world.appSpecs.get('web').container;
    expect(served([web(containers)])).toBe('app');
    expect(served([web(containers, { annotations })])).toBe('other');
    expect(served([scenarioWith({ apps: { web: { container: 'other' } } }), web(containers)])).toBe('other');
    expect(served([web(containers)], { containers: [{ value: 'other' }] })).toBe('other');
    expect(served([web(containers), top(3, 'app 5m 10Mi', 'other 80m 10Mi')])).toBe('other');
    const wrong = read([web(containers)], { containers: [{ app: 'web', value: 'ap' }] });
    expect(wrong.scenario).toBeNull();
    expect(wrong.report).toContain('web has no container "ap"');
  });

  test('keeps the load when its request shrinks, and is the one that is killed and advised on', () => {
    const vpa = manifest('VerticalPodAutoscaler', 'web', {
      targetRef: targetRef('web'),
      updatePolicy: { updateMode: 'Off' },
    });
    const running = run([BUSY, web([box('helper', '50m', '64Mi'), APP]), vpa]);
    expect(running.value('vpaCpuTarget/web')).toBeGreaterThan(1000);
    const containers = [{ name: 'app', resources: { requests: { cpu: '10m' } } }];
    running
      .act({ patch: { kind: 'Deployment', name: 'web', patch: { spec: { template: { spec: { containers } } } } } })
      .to('25m');
    running.act({ app: { name: 'web', memory: '600Mi' } }).to('26m');
    expect(running.world.history.events.map(({ message }) => message)).toContain(
      'Container app exceeded its memory limit of 512Mi',
    );
  });

  test('can be changed during a run', () => {
    const running = run([BUSY, web([PROXY, APP]), HPA]).act({
      app: { name: 'web', container: 'cloud-sql-proxy', memory: '64Mi' },
    });
    expect(running.to('21m').value('servedPercent/web')).toBeLessThan(50);
  });
});

describe('injected sidecars', () => {
  const namespace = (labels) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default', labels } });
  const MESH = namespace({ 'istio-injection': 'enabled' });
  const requests = (inputs) => new Run(read(inputs).scenario).pods('web')[0].shape.requests.cpuMilli;

  test.each([
    ['an Istio proxy', top(3, 'app 250m 420Mi', 'istio-proxy 40m 110Mi')],
    ['a container of an unknown name', top(3, 'app 290m 420Mi', 'scanner 200m 110Mi')],
    ['a pod that is over the limits of its manifest', top(3, '290m 530Mi')],
  ])('%s leaves the app healthy, at the measured use', (_, table) => {
    const running = run([web(), HPA, table]);
    expect(counts(running)).toEqual([3]);
    expect(running.world.workloads.get('web').oomKills).toBe(0);
    expect(running.world.workloads.get('web').traffic.used.memoryBytes / 3 / 2 ** 20).toBeCloseTo(529.5, -0.3);
  });

  test("count in the HPA's utilization with their requests", () => {
    const inputs = [MESH, web([box('app', '100m', '256Mi')], { replicas: 4 }), cpuHpa('web', 4, 20, 60)];
    expect(counts(run([...inputs, top(4, 'app 90m 120Mi', 'istio-proxy 20m 50Mi')]))).toEqual([4]);
    expect(counts(run([...inputs, top(4, '110m 170Mi')]))).toEqual([4]);
  });

  test('follow labels and annotations, unless the pods were seen', () => {
    expect(requests([MESH, web()])).toBe(600);
    expect(requests([namespace({ 'istio.io/rev': 'asm-managed' }), web()])).toBe(600);
    expect(requests([MESH, web([APP], { annotations: { 'sidecar.istio.io/inject': 'false' } })])).toBe(500);
    expect(requests([MESH, web([APP], { annotations: { 'sidecar.istio.io/proxyCPU': '30m' } })])).toBe(530);
    expect(requests([web([APP], { annotations: { 'gke-gcsfuse/volumes': 'true' } })])).toBe(750);
    expect(requests([MESH, web([APP, box('istio-proxy', '10m', '10Mi')])])).toBe(510);
    expect(requests([MESH, web(), top(3, 'app 250m 420Mi')])).toBe(500);
    const pod = {
      ...manifest('Pod', podName(0), { containers: [APP, box('istio-proxy', '70m', '40Mi')] }),
      metadata: { name: podName(0), ownerReferences: [{ kind: 'ReplicaSet', name: 'web-7d4b9c8f6d' }] },
      status: { phase: 'Running' },
    };
    expect(requests([MESH, web(), pod])).toBe(570);
  });

  test('are added to a running workload, and survive export', () => {
    const table = top(3, 'app 250m 420Mi', 'istio-proxy 40m 110Mi');
    const { scenario } = read([web(), HPA, table]);
    expect(parseScenario(writeScenario(scenario))).toEqual(scenario);
    const running = run([web()]);
    const { timeline, apps } = read([table], {}, running.scenario).scenario;
    running.act({ app: { name: 'web', ...apps.web } }, ...timeline.map(({ at: _at, ...change }) => change)).to('25m');
    expect(running.pods('web').map(({ shape }) => shape.requests.cpuMilli)).toEqual([600, 600, 600]);
  });
});

describe('counts', () => {
  test("omitted replicas start at the autoscaler's minimum", () => {
    const document = scenarioWith({ apps: { web: { load: 150, cpuPerRequest: '10ms', startup: '45s' } } });
    const inputs = [web([APP], { replicas: undefined }), cpuHpa('web', 6, 20, 60)];
    expect(new Run(read([document, ...inputs]).scenario).value('readyPods/web')).toBe(6);
    expect(read(inputs).scenario.manifests[0].spec.replicas).toBeUndefined();
    expect(counts(run(inputs))).toEqual([6]);
  });

  test('measured pods outrank the manifest, but a part of a table does not', () => {
    const running = run([web([APP], { replicas: 10 }), HPA, top(3, '250m 300Mi')]);
    expect([counts(running), running.value('load/web')]).toEqual([[3], 75]);
    expect(run([web(), HPA, top(1, '250m 300Mi')]).value('load/web')).toBe(75);
  });

  test.each([40, 47, 50, 56, 57, 58, 62])('pods of a Deployment with a name of %i characters are matched', (length) => {
    const name = 'long-name-'.repeat(7).slice(0, length - 1) + 'z';
    const pod = `${name}-7d4b9c8f6d-`.slice(0, 58) + 'x2kqp';
    const inputs = [deployment(name), deployment('long-name'), `NAME CPU(cores) MEMORY(bytes)\n${pod} 70m 40Mi`];
    expect(read(inputs).scenario.apps).toEqual({ [name]: expect.objectContaining({ load: 7 }) });
  });

  test('a pod of two possible owners is named as such', () => {
    const inputs = ['a', 'b'].map((namespace) => web([APP], { namespace }));
    expect(read([...inputs, top(3, '250m 300Mi')]).report).toContain('could belong to more than one');
  });
});

describe('assumed usage sits still', () => {
  const external = (name, target) => ({ type: 'External', external: { metric: { name }, target } });
  const resource = (name, averageUtilization) => ({
    type: 'Resource',
    resource: { name, target: { type: 'Utilization', averageUtilization } },
  });
  const average = (averageValue) => ({ type: 'AverageValue', averageValue });
  const BACKLOG = external('pubsub.googleapis.com|subscription|num_undelivered_messages', average(2));
  const METRICS = {
    backlog: BACKLOG,
    'a total backlog': external('queue_length', { type: 'Value', value: 1000 }),
    latency: external('latency_p95', { type: 'Value', value: '200m' }),
    'requests per pod': { type: 'Pods', pods: { metric: { name: 'http_requests' }, target: average(5) } },
    'a fraction per pod': { type: 'Pods', pods: { metric: { name: 'duty_cycle' }, target: average('700m') } },
    'CPU at 80%': resource('cpu', 80),
    'CPU at 20%': resource('cpu', 20),
    'memory at 40%': resource('memory', 40),
    'memory at 80%': resource('memory', 80),
  };

  test.each(Object.keys(METRICS))('under an HPA on %s', (name) => {
    for (const [replicas, min] of [
      [3, 1],
      [3, 3],
      [12, 2],
    ])
      expect(counts(run([web([APP], { replicas }), hpaOn(METRICS[name], min)]))).toEqual([replicas]);
  });

  test('under KEDA, and beside a measurement', () => {
    const triggers = [{ type: 'gcp-pubsub', metadata: { value: '5' } }];
    expect(
      counts(run([web(), manifest('ScaledObject', 'web', { scaleTargetRef: { name: 'web' }, triggers })])),
    ).toEqual([3]);
    expect(counts(run([web(), hpaOn(BACKLOG), top(5, '250m 300Mi')]))).toEqual([5]);
    expect(counts(run([web(), hpaOn(BACKLOG), top(5, '700m 300Mi')]))).toEqual([5]);
  });

  test('and still answers more load', () => {
    const running = run([web(), hpaOn(BACKLOG)]).act({ load: { app: 'web', to: 100 } });
    expect(running.to('40m').value('replicas/web')).toBe(6);
  });
});

describe("a snapshot's moment", () => {
  const DAY = 'time,rps\n2026-03-02T06:00:00+09:00,20\n2026-03-02T12:00:00+09:00,600\n2026-03-02T18:00:00+09:00,200';
  const at = (value, traffic = DAY) =>
    read([web(), HPA, top(20, '300m 300Mi'), traffic], { moments: value ? [{ value }] : [] });

  test('is asked for, with the average over time', () => {
    const { scenario, report } = at(
      '',
      'time,rps\n00:00,50\n11:50,50\n12:00,500\n12:01,520\n12:02,510\n12:03,500\n12:10,50\n23:59,50',
    );
    expect(scenario).toBeNull();
    expect(report).toContain('When was kubectl top run? What a request costs depends on it: web averages 53.6');
    expect(at('', 'time,rps\n09:00,600\n10:00,600').scenario.apps.web.cpuPerRequest).toBe('10ms');
  });

  test.each([
    '12:00',
    '12 PM',
    '12時',
    '１２：００',
    'day 1 12:00',
    '2026-03-02 12:00',
    '2026-03-02T03:00:00Z',
    '6h',
    'Peak',
    '600rps',
  ])('%s gives the cost at that load', (moment) => expect(at(moment).scenario.apps.web.cpuPerRequest).toBe('10ms'));

  test('lies between rows, or on a daily curve', () => {
    expect(at('15:00').scenario.apps.web.cpuPerRequest).toBe('15ms');
    const daily = scenarioWith({
      startTime: '2026-03-02T20:00:00Z',
      apps: { web: { load: { daily: { min: 20, max: 600 } } } },
    });
    expect(at('14:00', daily).scenario.apps.web.cpuPerRequest).toBe('10ms');
  });

  test.each([
    ['03:00', DAY, 'does not cover 03:00'],
    ['lunch', DAY, '"lunch" is not a moment'],
    ['12:00', `${DAY}\n2026-03-03T12:00:00+09:00,100`, 'differs from day to day'],
  ])('%s is refused with its cause', (moment, traffic, cause) => {
    expect(at(moment, traffic)).toMatchObject({ scenario: null, report: expect.stringContaining(cause) });
  });
});
