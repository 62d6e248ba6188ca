import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { caching } from '../../src/engine/base/caching';
import { restoreCheckpoint, saveCheckpoint } from '../../src/engine/checkpoint/checkpoint';
import { runHash } from '../../src/engine/run-hash';
import { advance } from '../../src/engine/simulation';
import { disksOf } from '../../src/engine/volumes/report';
import { runKubectl } from '../../src/kubectl/run';
import { exportObjects } from '../../src/kubectl/export-objects';
import { readScenario } from '../../src/scenario/read';
import { english } from '../../src/text/catalog';
import { describeNote } from '../../src/text/explain/input';
import { propertyOptions } from '../support/random-scenarios';
import { claim, claimSpec, mounting, storageClass, volumeIn, withDisk } from '../support/storage';
import { deployment, statefulSet } from '../support/manifests';
import { buildScenario, Run } from '../support/run';
import { strandedDisks } from '../support/stranded-disks';

const [A, B, C] = ['us-central1-a', 'us-central1-b', 'us-central1-c'];
const pool = (name, zone, more = {}) => ({ name, zones: [zone], nodes: 1, machineType: 'e2-standard-4', ...more });
const THREE = [pool('a', A), pool('b', B), pool('c', C)];
const start = (nodePools, manifests, cluster = {}, startOn = ['a']) =>
  new Run(buildScenario({ cluster: { nodePools, ...cluster }, apps: { db: { startOn } } }, ...manifests));
const db = (className?, options = {}) =>
  statefulSet('db', { ...options, spec: { ...withDisk(className), ...options.spec } });
const zonesOf = (run, app = 'db') => run.pods(app).map(({ node }) => node?.zone ?? null);
const placesOf = (run) => disksOf(run.world, run.pods('db')[0])[0].places;
const claimsIn = (run) => [...run.world.storage.claims.keys()];
const drain = (name) => ({ drain: { pool: name } });

function kubectl(run, line) {
  const { output, changes } = runKubectl(run.world, line, english);
  run.act(...changes);
  return output;
}

describe('a zonal disk', () => {
  test('keeps its pod Pending until its own zone has room', () => {
    const run = start(THREE, [db()]).to('2m').act(drain('a')).to('9m');
    expect(zonesOf(run)).toEqual([null]);
    expect(run.why('pod', 'db-0')).toContain(`the pod’s disk can be used only in ${A}`);
    const described = kubectl(run, 'describe pod db-0');
    expect(described).toContain(
      "1 node(s) were unschedulable, 2 node(s) didn't match PersistentVolume's node affinity.",
    );
    expect(described).toMatch(/ClaimName: +data-db-0/);
    expect(kubectl(run, 'get pvc')).toMatch(/data-db-0 +Bound +pvc-\S{36} +10Gi +RWO +standard-rwo +<unset> +9m/);
    expect(kubectl(run, 'describe pv')).toContain(`topology.gke.io/zone in [${A}]`);
    expect(
      run
        .act({ uncordon: { pool: 'a' } })
        .to('11m')
        .value('readyPods/db'),
    ).toBe(1);
  });

  test('lets the pod move once its claim is deleted', () => {
    const run = start(THREE.slice(0, 2), [db()]).act(drain('a')).to('2m');
    expect(kubectl(run, 'delete pvc data-db-0')).toContain('deleted');
    expect([zonesOf(run.to('3m')), placesOf(run)]).toEqual([[B], [B]]);
  });

  test('outlasts a deletion for as long as a pod uses it', () => {
    const run = start(THREE, [db()]);
    kubectl(run, 'delete pvc data-db-0');
    expect(kubectl(run.to('1m'), 'get pvc')).toContain('Terminating');
    expect(kubectl(run.act(drain('a')).to('3m'), 'get pvc')).toContain('Bound');
    expect(placesOf(run)).not.toEqual([A]);
  });

  test('is the same after a checkpoint', () => {
    const run = start(THREE, [db(undefined, { replicas: 6 })], {}, ['a', 'b']).to('1m');
    run.scenario.timeline.push({ at: 90, ...drain('a') }, { at: 300, uncordon: { pool: 'a' } });
    const restored = restoreCheckpoint(saveCheckpoint(run.world));
    advance(restored, run.scenario.timeline, 600);
    expect(runHash(restored)).toBe(runHash(run.to(600).world));
    expect(zonesOf(run).sort()).toEqual([A, A, A, B, B, B]);
  });

  test.each([
    { policy: undefined, scaled: 2, deleted: 2 },
    { policy: { whenScaled: 'Delete' }, scaled: 1, deleted: 1 },
    { policy: { whenDeleted: 'Delete' }, scaled: 2, deleted: 0 },
  ])('follows the retention policy $policy', ({ policy, scaled, deleted }) => {
    const run = start(THREE, [db(undefined, { replicas: 2, spec: { persistentVolumeClaimRetentionPolicy: policy } })]);
    expect(claimsIn(run.act({ scale: { app: 'db', replicas: 1 } }).to('2m'))).toHaveLength(scaled);
    expect(claimsIn(run.act({ delete: { kind: 'StatefulSet', name: 'db' } }))).toHaveLength(deleted);
  });

  test('of an ephemeral volume goes with its pod', () => {
    const volumes = [{ name: 'tmp', ephemeral: { volumeClaimTemplate: { spec: claimSpec() } } }];
    const run = start(THREE.slice(0, 2), [statefulSet('db', { pod: { volumes } })]);
    expect([zonesOf(run.act(drain('a')).to('2m')), claimsIn(run)]).toEqual([[B], ['db-0-tmp']]);
  });

  test('counts towards the limit of its machine', () => {
    const run = start(
      [pool('a', A, { machineType: 'c4-standard-2' })],
      [db('dynamic-rwo', { replicas: 8, cpu: '10m' })],
    );
    expect(run.to('1m').value('readyPods/db')).toBe(7);
    expect(kubectl(run, 'describe pod db-7')).toContain('1 node(s) exceed max volume count');
  });
});

describe('classes', () => {
  const regional = { parameters: { 'replication-type': 'regional-pd' } };

  test('a regional disk has two zones, and not the third', () => {
    const run = start(THREE, [db('own'), storageClass('own', regional, [A, C])]);
    expect(zonesOf(run.act(drain('a')).to('2m'))).toEqual([C]);
    expect(zonesOf(run.act(drain('c')).to('4m'))).toEqual([null]);
  });

  test('a regional disk has the zone of its pod and one other', () => {
    const places = placesOf(start(THREE, [db('own'), storageClass('own', regional)]));
    expect(places).toEqual([A, expect.not.stringMatching(A)]);
  });

  test('allowed topologies place the first pod', () => {
    expect(zonesOf(start(THREE, [db('own'), storageClass('own', {}, [B])]))).toEqual([B]);
  });

  test.each([
    { className: 'standard', stuck: true },
    { className: 'standard-rwo', stuck: false },
  ])('$className leaves new pods in the wrong zone: $stuck', ({ className, stuck }) => {
    const pod = { nodeSelector: { 'topology.kubernetes.io/zone': A } };
    const run = start(THREE, [db(className, { replicas: 3, pod, spec: { podManagementPolicy: 'Parallel' } })]);
    expect(run.value('readyPods/db')).toBe(3);
    expect(zonesOf(run.act({ scale: { app: 'db', replicas: 12 } }).to('2m')).includes(null)).toBe(stuck);
  });

  test('a default class of the input replaces that of GKE', () => {
    const own = storageClass('own', {}, [C]);
    own.metadata.annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' };
    expect(zonesOf(start(THREE, [db(), own]))).toEqual([C]);
  });

  test('a file share ties no pod', () => {
    const run = start(THREE.slice(0, 2), [db('standard-rwx')]);
    expect(zonesOf(run.act(drain('a')).to('2m'))).toEqual([B]);
  });

  test('volumes made by hand are bound one to a claim', () => {
    const manual = storageClass('manual', { provisioner: 'kubernetes.io/no-provisioner' });
    const volumes = [B, C].map((zone) => volumeIn(zone, zone, { storageClassName: 'manual' }));
    const run = start(THREE, [db('manual', { replicas: 3 }), manual, ...volumes]).to('1m');
    expect(zonesOf(run).sort()).toEqual([null, B, C]);
    expect(kubectl(run, 'describe pod db-2')).toContain("3 node(s) didn't find available persistent volumes to bind");
  });
});

describe('node autoscalers', () => {
  const growing = (maxNodes) => ({ name: 'a', zones: [A, B, C], nodes: 1, autoscaling: { minNodes: 0, maxNodes } });
  const inC = [db(), claim('data-db-0', { volumeName: 'disk' }), volumeIn('disk', C)];
  const cordonC = (run) => run.act({ drain: { node: run.pods('db')[0].node.name } });

  test('the CA grows the zone of the disk', () => {
    const run = cordonC(start([growing(3)], inC)).to('6m');
    expect([zonesOf(run), run.value('readyPods/db')]).toEqual([[C], 1]);
    expect([...run.world.nodes.values()].map(({ zone }) => zone).sort((a, b) => a.localeCompare(b))).toEqual([
      A,
      B,
      C,
      C,
    ]);
  });

  test('a stockout there is not made up for elsewhere', () => {
    const run = cordonC(start([growing(3)], inC).act({ stockout: { zone: C } })).to('4m');
    expect(zonesOf(run)).toEqual([null]);
    expect(run.world.registeredNodes).toHaveLength(3);
    expect(kubectl(run, 'describe pod db-0')).toContain('2 node(s) had volume node affinity conflict');
  });

  test('NAP makes a pool with a node in the zone of the disk', () => {
    const cluster = { zones: [A, B], autoProvisioning: true, resourceLimits: { cpu: 100, memory: '400Gi' } };
    const run = start([pool('a', A), pool('b', B)], [db()], cluster, ['b'])
      .act(drain('b'))
      .to('8m');
    expect(run.pods('db')[0].node).toMatchObject({ zone: B, pool: { autoProvisioned: true } });
  });

  test.each([
    { className: 'standard-rwo', nodes: 3 },
    { className: 'standard-rwx', nodes: 1 },
  ])('scale-down with $className leaves $nodes', ({ className, nodes }) => {
    const pools = THREE.map((each, index) => ({
      ...each,
      autoscaling: { minNodes: index === 0 ? 1 : 0, maxNodes: 2 },
    }));
    const run = start(pools, [db(className, { replicas: 3 })], {}, ['a', 'b', 'c']).to('90m');
    expect([run.world.nodes.size, run.value('readyPods/db')]).toEqual([nodes, 3]);
  });
});

describe('attaching', () => {
  const web = (options = {}) => deployment('db', { ...options, pod: mounting('data') });

  test('a rolling update waits for ever for a ReadWriteOnce disk on another node', () => {
    const run = start([pool('a', A, { nodes: 2 })], [web({ cpu: '2' }), claim('data')]);
    run.act({ restart: { app: 'db' } }).to('20m');
    expect(run.pods('db').map(({ phase }) => phase)).toEqual(['Running', 'Pending']);
    expect(run.why('workload', 'db')).toMatch(/FailedAttachVolume.*Recreate/);
    expect(kubectl(run, 'get events')).toContain('Multi-Attach error for volume');
    expect(kubectl(run, 'get pods')).toContain('ContainerCreating');
    run.act({ killPod: { pod: run.pods('db')[0].name } }).to('22m');
    expect(run.pods('db').map(({ ready }) => ready)).toEqual([true]);
  });

  test('a ReadWriteOncePod claim has one pod at a time', () => {
    const run = start(THREE, [web({ replicas: 2 }), claim('data', { accessModes: ['ReadWriteOncePod'] })]);
    expect(zonesOf(run)).toEqual([A, null]);
    run.act({ killPod: { pod: run.pods('db')[0].name } }).to('1m');
    expect(zonesOf(run)).toEqual([A, null]);
    expect(run.value('readyPods/db')).toBe(1);
  });

  test.each([
    { className: 'standard-rwo', ready: 0 },
    { className: 'dynamic-rwo', ready: 1 },
    { className: undefined, ready: 1 },
  ])('on N4, $className has $ready Ready', ({ className, ready }) => {
    const run = start([pool('a', A, { machineType: 'n4-standard-4' })], [db(className)]).to('2m');
    expect(run.value('readyPods/db')).toBe(ready);
    expect(run.why('pod', 'db-0').includes('n4-standard-4 cannot attach')).toBe(ready === 0);
  });

  test('a deleted claim is not assumed', () => {
    const run = start(THREE, [web(), claim('data')]).act({ delete: { kind: 'PersistentVolumeClaim', name: 'data' } });
    run.act({ killPod: { pod: run.pods('db')[0].name } }).to('1m');
    expect(kubectl(run, 'describe pods')).toContain('persistentvolumeclaim "data" not found');
    expect(
      run
        .act({ apply: claim('data') })
        .to('2m')
        .value('readyPods/db'),
    ).toBe(1);
  });
});

describe('an import stays healthy', () => {
  const local = {
    nodeAffinity: {
      required: {
        nodeSelectorTerms: [
          { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: ['gone'] }] },
        ],
      },
    },
  };
  const many = deployment('db', { replicas: 6, cpu: '600m', pod: mounting('data') });

  test.each([
    { name: 'without the claim', manifests: [deployment('db', { pod: mounting('data') })], said: /data.*zonal disk/ },
    { name: 'without the claim of many pods', manifests: [many], said: /data.*file share/ },
    { name: 'without the class', manifests: [db('fast', { replicas: 3 })], said: /fast.*zonal disk/ },
    {
      name: 'without a class for many writers',
      manifests: [many, claim('data', { accessModes: ['ReadWriteMany'] })],
      said: /file share/,
    },
    {
      name: 'without the class of many pods',
      manifests: [many, claim('data', { storageClassName: 'nfs' })],
      said: /nfs.*file share/,
    },
    { name: 'without the volume', manifests: [db(), claim('data-db-0', { volumeName: 'pv' })], said: /volume.*data/ },
    {
      name: 'with a disk in another region',
      manifests: [db(), claim('data-db-0', { volumeName: 'pv' }), volumeIn('pv', 'europe-west1-d')],
      said: /PersistentVolume pv: Imported/,
    },
    {
      name: 'with a class for another region',
      manifests: [db('own'), storageClass('own', {}, ['asia-east1-b'])],
      said: /StorageClass own: Imported/,
    },
    {
      name: 'with a local volume of an unknown node',
      manifests: [db(), claim('data-db-0', { volumeName: 'pv' }), volumeIn('pv', A, local)],
      said: /PersistentVolume/,
    },
  ])('$name', ({ manifests, said }) => {
    const text = manifests.map((each) => JSON.stringify(each)).join('\n---\n');
    const { scenario, notes } = readScenario([{ name: 'input.yaml', text }]);
    expect(notes.filter(({ severity }) => severity === 'warning' || severity === 'refused')).toEqual([]);
    expect(notes.map((note) => describeNote(note, english)).join('\n')).toMatch(said);
    const run = new Run(scenario).to('1m');
    expect(run.pods('db').map(({ ready }) => ready)).toEqual(Array(manifests[0].spec.replicas ?? 1).fill(true));
  });
});

test('an export patches what changed, and leaves claims and volumes alone', () => {
  const scenarioWith = (replicas) =>
    buildScenario(
      {},
      db('own', { replicas, pod: mounting('logs') }),
      claim('logs'),
      storageClass('own'),
      volumeIn('pv', A),
    );
  expect(exportObjects(scenarioWith(1).manifests, scenarioWith(2).manifests)).toEqual({
    yaml: '',
    commands: [`kubectl patch statefulset db -p '{"spec":{"replicas":2}}'`],
    omissions: [],
  });
});

test('runs with disks are the same without caches', () => {
  const scenarios = fc.sample(strandedDisks, propertyOptions(8));
  const hashes = () => scenarios.map((scenario) => runHash(new Run(scenario).to('4m').world));
  const cached = hashes();
  caching.enabled = false;
  try {
    expect(hashes()).toEqual(cached);
  } finally {
    caching.enabled = true;
  }
});

test('an export neither creates nor deletes storage', () => {
  const [before, after] = [[claim('old')], [storageClass('own'), volumeIn('pv', A)]].map(
    (storage) => buildScenario({}, db(), ...storage).manifests,
  );
  const names = ['StorageClass/own', 'PersistentVolume/pv', 'PersistentVolumeClaim/old'];
  const omissions = names.map((name) => ({ reason: 'storage', name }));
  expect(exportObjects(before, after)).toEqual({ yaml: '', commands: [], omissions });
});
