import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_CLUSTER } from '../scenario/cluster-spec';
import { english } from '../text/catalog';
import { equivalentCommand } from './equivalent';
import { quote } from './quote';
import { parseShell } from './shell';

const pool = {
  name: 'main',
  machineType: 'e2-standard-4',
  zones: ['a'],
  labels: { team: 'shop' },
  taints: [{ key: 'old', effect: 'NoExecute' }],
};
const template = { spec: { containers: [{ name: 'app' }] } };
const UPDATE = 'gcloud container node-pools update main --cluster="$CLUSTER"';

test.each([
  {
    name: 'a killed pod gets no grace period',
    change: { killPod: { pod: 'shop/web-1' } },
    command: 'kubectl delete pod web-1 -n shop --force --grace-period=0',
  },
  {
    name: 'a failed node is a stopped machine, in the zone that its label names',
    change: { failNode: { node: 'main-1' } },
    command: String.raw`kubectl get nodes main-1 --no-headers -o 'custom-columns=:.metadata.name,:.metadata.labels.topology\.kubernetes\.io/zone' | while read -r node zone; do gcloud compute instances stop "$node" --zone="$zone"; done`,
  },
  { name: 'a backend is no object of the cluster', change: { delete: { kind: 'Backend', name: 'db' } }, command: null },
  { name: 'load has none', change: { load: { app: 'web', to: 5 } }, command: null },
  {
    name: 'a pool’s taint joins those it has, as gcloud replaces them all',
    change: { taint: { pool: 'main', key: 'a', value: 'b' } },
    command: `${UPDATE} --node-taints=old=:NoExecute,a=b:NoSchedule`,
  },
  {
    name: 'so does a label',
    change: { label: { pool: 'main', key: 'a', value: 'b' } },
    command: `${UPDATE} --node-labels=team=shop,a=b`,
  },
  {
    name: 'removing the last taint empties the list',
    change: { taint: { pool: 'main', key: 'old', remove: true } },
    command: `${UPDATE} --node-taints=`,
  },
  {
    name: 'a pool is cordoned by its label',
    change: { cordon: { pool: 'main' } },
    command: 'kubectl cordon -l cloud.google.com/gke-nodepool=main',
  },
  {
    name: 'limits and size take a command each',
    change: { pool: { name: 'main', nodes: 3, autoscaling: { minNodes: 1, maxNodes: 5 } } },
    command: `${UPDATE} --enable-autoscaling --min-nodes=1 --max-nodes=5\ngcloud container clusters resize "$CLUSTER" --node-pool=main --num-nodes=3`,
  },
  {
    name: 'a new pool is created',
    change: { pool: { name: 'cheap', machineType: 'e2-small', spot: true, taints: [] } },
    command: 'gcloud container node-pools create cheap --cluster="$CLUSTER" --machine-type=e2-small --spot',
  },
  {
    name: 'an autoscaled Spot pool gets the location policy that it is simulated with',
    change: { pool: { name: 'cheap', machineType: 'e2-small', spot: true, autoscaling: { maxNodes: 3 } } },
    command:
      'gcloud container node-pools create cheap --cluster="$CLUSTER" --machine-type=e2-small --spot --enable-autoscaling --max-nodes=3 --location-policy=ANY',
  },
  {
    name: 'memory limits are in gigabytes',
    change: { cluster: { autoProvisioning: true, resourceLimits: { cpu: 64, memory: '256Gi' } } },
    command: 'gcloud container clusters update "$CLUSTER" --enable-autoprovisioning --max-cpu=64 --max-memory=256',
  },
  {
    name: 'a label without a value does not take the others with it',
    change: { pool: { name: 'new', machineType: 'e2-small', labels: { a: 'b', c: '' } } },
    command: 'gcloud container node-pools create new --cluster="$CLUSTER" --machine-type=e2-small --node-labels=a=b,c=',
  },
  {
    name: 'GKE sets a sandbox pool’s label and taint itself',
    change: {
      pool: {
        name: 'box',
        machineType: 'n2-standard-4',
        labels: { 'sandbox.gke.io/runtime': 'gvisor' },
        taints: [{ key: 'sandbox.gke.io/runtime', value: 'gvisor', effect: 'NoSchedule' }],
      },
    },
    command:
      'gcloud container node-pools create box --cluster="$CLUSTER" --machine-type=n2-standard-4 --sandbox=type=gvisor',
  },
  {
    name: 'a rollout is resumed with its own command',
    change: { patch: { kind: 'Deployment', name: 'web', patch: { spec: { paused: false } } } },
    command: 'kubectl rollout resume deployment web',
  },
  {
    name: 'a value cannot break out of its quotes',
    change: { annotate: { node: 'n1', key: 'a', value: "'; $(date)" } },
    command: `kubectl annotate node n1 'a='\\''; $(date)' --overwrite`,
  },
])('$name', ({ change, command }) => {
  expect(equivalentCommand(change, { manifests: [], pools: [pool] })).toBe(command);
});

describe('a resource limit', () => {
  const ENABLE = 'gcloud container clusters update "$CLUSTER" --enable-autoprovisioning';
  const commandFor = (resourceLimits: object, present: object) =>
    equivalentCommand({ cluster: { resourceLimits } }, { settings: { ...DEFAULT_CLUSTER, ...present } });
  const provisioning = { autoProvisioning: true, resourceLimits: { cpu: 8, memory: '32Gi', 'nvidia-l4': 1 } };

  test('comes with the others, since gcloud replaces them all', () => {
    expect(commandFor({ cpu: 16 }, provisioning)).toBe(
      `${ENABLE} --max-cpu=16 --max-memory=32 --max-accelerator=type=nvidia-l4,count=1`,
    );
    expect(commandFor({ 'nvidia-l4': null }, provisioning)).toBe(`${ENABLE} --max-cpu=8 --max-memory=32`);
  });

  test('of a second GPU type goes in a file, since gcloud keeps only one flag', () => {
    const limits = Object.entries({ cpu: 8, memory: 32, 'nvidia-l4': 1, 'nvidia-tesla-t4': 2 });
    const file = { resourceLimits: limits.map(([resourceType, maximum]) => ({ resourceType, maximum })) };
    expect(commandFor({ 'nvidia-tesla-t4': 2 }, provisioning)).toBe(
      `echo '${JSON.stringify(file)}' | ${ENABLE} --autoprovisioning-config-file=-`,
    );
  });

  test('has no command if that would turn auto-provisioning on, or if gcloud would refuse it', () => {
    expect(commandFor({ cpu: 16, memory: '64Gi' }, { autoProvisioning: false })).toBeNull();
    expect(commandFor({ memory: null }, provisioning)).toBeNull();
  });
});

test('an app’s oldest pods are found by their labels', () => {
  const spec = { template: { ...template, metadata: { labels: { app: 'web' } } } };
  const manifests = [{ kind: 'Deployment', metadata: { name: 'web', namespace: 'shop' }, spec }];
  expect(equivalentCommand({ killPod: { app: 'shop/web', pods: 2 } }, { manifests })).toBe(
    'kubectl get pods -n shop -l app=web --sort-by=.metadata.creationTimestamp -o name | head -n 2 | xargs kubectl delete -n shop --force --grace-period=0',
  );
});

test('a patch that a cluster would refuse has no command', () => {
  const manifests = [{ kind: 'Job', metadata: { name: 'work' }, spec: { template, parallelism: 1, completions: 1 } }];
  const commandFor = (spec: object) =>
    equivalentCommand({ patch: { kind: 'Job', name: 'work', patch: { spec } } }, { manifests });
  expect(commandFor({ completions: 2 })).toBeNull();
  expect(commandFor({ parallelism: 2 })).toBe(`kubectl patch job work -p '{"spec":{"parallelism":2}}'`);
});

test('quoted words are read back as they were', () => {
  fc.assert(
    fc.property(fc.array(fc.string()), (words) => {
      expect(parseShell(['echo', ...words].map(quote).join(' '), english).words).toEqual(['echo', ...words]);
    }),
    { seed: 1, numRuns: 500, examples: [[['<<EOF', 'a']]] },
  );
});

test('applying an object that exists is a patch, which keeps what was not imported', () => {
  const job = (parallelism: number) => ({ kind: 'Job', metadata: { name: 'work' }, spec: { template, parallelism } });
  const commandFor = (apply: object) => equivalentCommand({ apply }, { manifests: [job(1)] });
  expect(commandFor(job(2))).toBe(`kubectl patch job work -p '{"spec":{"parallelism":2}}'`);
  expect(commandFor(job(1))).toBeNull();
});

test('full-width characters are read as plain ones, except between quotes', () => {
  const { words } = parseShell('ｓｃａｌｅ　--replicas＝１２ "１２"', english);
  expect(words).toEqual(['scale', '--replicas=12', '１２']);
});
