import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { usageOf } from '../../src/engine/cluster/meters';
import { MI } from '../../src/kube/quantity';
import { readScenario } from '../../src/scenario/read';
import { askConsole } from '../../tools/recorder/console/transcript.mjs';
import { cpuHpa, daemonSet, deployment, statefulSet } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

// A settled run is exported as people export a cluster. The import must show the same cluster, and keep it so.

const ZONES = ['europe-west1-b', 'europe-west1-c', 'europe-west1-d'];
const LONG_NAME = '-of-a-chart-whose-release-has-a-very-long-name-too';

const someWorkload = fc.record({
  kind: fc.constantFrom('Deployment', 'Deployment', 'Deployment', 'StatefulSet', 'DaemonSet'),
  hasLongName: fc.boolean(),
  namespace: fc.constantFrom(undefined, 'shop'),
  replicas: fc.integer({ min: 1, max: 5 }),
  cpu: fc.constantFrom(100, 250, 500),
  memory: fc.constantFrom(128, 512),
  usedPercent: fc.integer({ min: 10, max: 90 }),
  target: fc.constantFrom(null, 50, 60, 80),
  sidecar: fc.constantFrom(null, 'first', 'last', 'injected'),
  selectsPool: fc.boolean(),
});

const someCluster = fc.record({
  workloads: fc.array(someWorkload, { minLength: 1, maxLength: 4 }),
  machineType: fc.constantFrom('e2-standard-4', 'n2-standard-8'),
  zones: fc.integer({ min: 1, max: 3 }).map((count) => ZONES.slice(0, count)),
  isAutoscaled: fc.boolean(),
  withContainers: fc.boolean(),
  hasRealNames: fc.boolean(),
});

const box = (name, cpu, memory) => ({
  name,
  image: name,
  resources: { requests: { cpu: `${cpu}m`, memory: `${memory}Mi` }, limits: { memory: `${memory}Mi` } },
});

function describeWorkload(
  { kind, hasLongName, namespace, replicas, cpu, memory, usedPercent, target, sidecar, selectsPool },
  index,
) {
  const name = `app${index}${hasLongName && kind === 'Deployment' ? LONG_NAME : ''}`;
  const [app, helper] = [box('server', cpu, memory), box(sidecar === 'injected' ? 'istio-proxy' : 'sql-proxy', 50, 64)];
  const pod = {
    containers: sidecar === 'first' ? [helper, app] : sidecar ? [app, helper] : [app],
    ...(selectsPool && { nodeSelector: { team: 'batch' }, tolerations: [{ key: 'dedicated', operator: 'Exists' }] }),
  };
  const make = { Deployment: deployment, StatefulSet: statefulSet, DaemonSet: daemonSet }[kind];
  const hpa =
    target && kind === 'Deployment' ? [{ ...cpuHpa(name, 2, 12, target), metadata: { name, namespace } }] : [];
  const usedMilli = (cpu * usedPercent) / 100;
  const spec = {
    container: 'server',
    memory: `${Math.floor((memory * usedPercent) / 100)}Mi`,
    ...(kind === 'DaemonSet'
      ? { idleCpu: `${Math.round(usedMilli)}m` }
      : { load: (usedMilli * replicas) / 4, cpuPerRequest: '4ms' }),
    ...(sidecar && { containers: { [helper.name]: { idleCpu: '20m', memory: '50Mi' } } }),
  };
  const manifests = [make(name, { namespace, pod, ...(kind !== 'DaemonSet' && { replicas }) }), ...hpa];
  return { app: namespace ? `${namespace}/${name}` : name, spec, manifests };
}

function settledRun({ workloads, machineType, zones, isAutoscaled }) {
  const described = workloads.map(describeWorkload);
  const size = isAutoscaled ? { nodes: 1, autoscaling: { minNodes: 1, maxNodes: 6 } } : { nodes: 2 };
  const nodePools = [
    { name: 'main', machineType, ...size },
    {
      name: 'batch',
      machineType,
      ...size,
      labels: { team: 'batch' },
      taints: [{ key: 'dedicated', value: 'batch', effect: 'NoSchedule' }],
    },
  ];
  const apps = Object.fromEntries(described.map(({ app, spec }) => [app, spec]));
  return new Run(
    buildScenario({ cluster: { zones, nodePools }, apps }, ...described.flatMap(({ manifests }) => manifests)),
  ).to('50m');
}

const ownWorkloads = ({ world }) => [...world.workloads.values()].filter(({ system }) => !system);
const kubectl = ({ world }, line) => askConsole(world, `kubectl ${line}`, 0).output;

/** The objects of the user's own namespaces. An injected container is in the pods, but not in their templates. */
function exportedObjects(run) {
  const items = ['default', 'shop'].flatMap(
    (namespace) => JSON.parse(kubectl(run, `get deploy,sts,ds,hpa,pods -n ${namespace} -o json`)).items,
  );
  for (const pod of items.map(({ spec }) => spec.template?.spec).filter(Boolean))
    pod.containers = pod.containers.filter(({ name }) => name !== 'istio-proxy');
  return dump({ apiVersion: 'v1', kind: 'List', items });
}

const topOfPods = (run) =>
  ['default', 'shop']
    .map((namespace) => `top pods -n ${namespace}`)
    .filter((line) => kubectl(run, line).startsWith('NAME'))
    .map((line) => `$ kubectl ${line}\n${kubectl(run, line)}`)
    .join('\n');

function topWithContainers(run) {
  const rows = ownWorkloads(run).flatMap(({ pods }) =>
    [...pods].flatMap(({ name: pod, shape, meter }) =>
      [{ ...meter.sample, name: 'server' }, ...meter.cohort.others].map(
        ({ name, cpuMilli, memoryBytes }) =>
          `${shape.namespace} ${pod} ${name} ${cpuMilli}m ${Math.floor(memoryBytes / MI)}Mi`,
      ),
    ),
  );
  return ['NAMESPACE POD NAME CPU(cores) MEMORY(bytes)', ...rows].join('\n');
}

function gcloudDescription({ scenario, world }) {
  const { zones, nodePools } = scenario.cluster;
  return dump({
    name: 'shop',
    locations: zones,
    currentNodeCount: world.nodes.size,
    nodePools: nodePools.map(({ name, machineType, nodes, autoscaling, labels, taints }) => ({
      name,
      initialNodeCount: nodes,
      locations: [...zones],
      autoscaling: autoscaling
        ? { enabled: true, minNodeCount: autoscaling.minNodes, maxNodeCount: autoscaling.maxNodes }
        : {},
      config: {
        machineType,
        labels: labels ?? {},
        taints: (taints ?? []).map((taint) => ({ ...taint, effect: 'NO_SCHEDULE' })),
      },
    })),
  });
}

/** Kubernetes cuts a generated name to 58 characters and adds five. */
function withRealPodNames(text, run) {
  const pods = ownWorkloads(run).flatMap(({ manifest, pods }) => (manifest.kind === 'StatefulSet' ? [] : [...pods]));
  const names = new Map(
    pods.map(({ name }, index) => [name, `${name.replace(/\d+$/, '').slice(0, 58)}xk${100 + index}`]),
  );
  return text.replace(/[\w-]+/g, (word) => names.get(word) ?? word);
}

/** Nodes get new names, so each is identified by its pool, its zone and the pods on it. */
const layoutOf = ({ world }) =>
  [...world.nodes.values()]
    .map(({ pool, zone, pods }) => {
      const own = pods.filter(({ workload, ready }) => ready && !workload.system);
      return [
        pool.name,
        zone,
        ...own.map(({ workload, shape }) => `${workload.app} ${shape.requests.cpuMilli}m`).toSorted(),
      ].join(', ');
    })
    .toSorted();

function expectSame(imported, original) {
  expect(layoutOf(imported)).toEqual(layoutOf(original));
  for (const { app, pods, replicas, manifest } of ownWorkloads(original)) {
    const copy = imported.world.workloads.get(app);
    expect([copy.pods.size, copy.oomKills, copy.traffic.failed]).toEqual([pods.size, 0, 0]);
    expect([...copy.pods].filter(({ createdAt }) => createdAt > 0)).toHaveLength(0);
    if (manifest.kind !== 'DaemonSet') expect(copy.replicas).toBe(replicas);
    const [ours, theirs] = [copy.pods, pods].map(([pod]) => usageOf(pod));
    // The table has whole millicores and mebibytes, for each of two containers.
    expect(Math.abs(ours.cpuMilli - theirs.cpuMilli)).toBeLessThanOrEqual(2);
    expect(Math.abs(ours.memoryBytes - theirs.memoryBytes)).toBeLessThanOrEqual(2 * MI);
  }
}

test('an import of a healthy cluster reproduces it, and then sits still', () => {
  const holds = (cluster) => {
    const original = settledRun(cluster);
    fc.pre(ownWorkloads(original).every(({ pods, readyPods }) => readyPods > 0 && readyPods === pods.size));
    const outputs = [
      exportedObjects(original),
      cluster.withContainers ? topWithContainers(original) : topOfPods(original),
      kubectl(original, 'get nodes -o yaml'),
      gcloudDescription(original),
    ].map((text) => (cluster.hasRealNames ? withRealPodNames(text, original) : text));
    const { scenario, notes } = readScenario(outputs.map((text, index) => ({ name: `output-${index}`, text })));
    expect(notes.filter(({ severity }) => severity === 'refused' || severity === 'warning')).toEqual([]);
    const imported = new Run(scenario);
    expectSame(imported, original);
    expectSame(imported.to('30m'), original);
  };
  fc.assert(fc.property(someCluster, holds), { seed: 12, numRuns: 25, endOnFailure: true });
});
