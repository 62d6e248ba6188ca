import { readFileSync } from 'node:fs';
import { dump, load, YAML11_SCHEMA } from 'js-yaml';
import { expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';

// docs/fidelity.md promises that an import names every field that affects scheduling or scaling and is not simulated.
// So each field in Kubernetes' own schema of a pod must be kept, be named, or be listed here as having no bearing.

const read = (path) => readFileSync(new URL(`../../fixtures/${path}`, import.meta.url), 'utf8');

/** By path, such as `containers[].ports[].hostPort`. */
const TYPES = new Map(
  read('conformance/pod-fields.txt')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split(' ')),
);

const CONTAINER = String.raw`(containers|initContainers)\[\]\.`;
const VOLUME = String.raw`volumes\[\]\.`;

const NO_BEARING = {
  'what a container runs, which the app’s entry describes': `${CONTAINER}(command|args|workingDir|env|envFrom|stdin|stdinOnce|tty|terminationMessage(Path|Policy)|lifecycle.stopSignal)`,
  'what a probe calls': `${CONTAINER}\\w+Probe.(exec|httpGet|tcpSocket|grpc)`,
  'how an image is fetched': `imagePullSecrets|${CONTAINER}imagePullPolicy`,
  'identity and isolation': `(${CONTAINER})?securityContext|serviceAccount(Name)?|automountServiceAccountToken|host(PID|IPC|Users)|shareProcessNamespace`,
  'names on the network': `dns(Policy|Config)|hostname(Override)?|subdomain|hostAliases|enableServiceLinks|setHostnameAsFQDN|${CONTAINER}ports\\[\\].name`,
  'the scheduler does not read these': 'os|ephemeralContainers',
  'where a volume is mounted, and how full it may get': `${CONTAINER}volume(Mounts|Devices)|${VOLUME}(hostPath.(path|type)|emptyDir.sizeLimit|persistentVolumeClaim.readOnly)`,
  'volumes that any node can mount': `${VOLUME}(configMap|secret|downwardAPI|projected|image|gitRepo|csi|nfs|cephfs|glusterfs|quobyte|flexVolume)`,
  'disks that GKE does not have': `${VOLUME}(awsElasticBlockStore|azureDisk|azureFile|cinder|fc|flocker|iscsi|photonPersistentDisk|portworxVolume|rbd|scaleIO|storageos|vsphereVolume)`,
  'a claim’s own details': `${VOLUME}ephemeral.volumeClaimTemplate.(metadata|spec.(dataSource(Ref)?|volumeMode|volumeAttributesClassName|resources.limits))`,
};
const patterns = Object.values(NO_BEARING).map((pattern) => new RegExp(`^(${pattern})($|[.[])`));
const hasBearing = (path) => !patterns.some((pattern) => pattern.test(path));

const pathText = (keys) =>
  keys
    .map((key) => (typeof key === 'number' ? '[]' : `.${key}`))
    .join('')
    .slice(1);

/** The keys that lead to each value that the schema has as a field. */
function fieldsIn(value, keys = []) {
  if (TYPES.has(pathText(keys)) || typeof value !== 'object') return [keys];
  return Object.entries(value).flatMap(([key, item]) => fieldsIn(item, [...keys, Array.isArray(value) ? +key : key]));
}

function importPod(spec) {
  const text = dump({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'all' }, spec }, { noRefs: true });
  const { scenario, notes } = readScenario([{ name: 'pod.yaml', text }]);
  expect(notes.filter(({ severity }) => severity === 'refused')).toEqual([]);
  const named = notes.filter(({ code }) => code === 'unsimulated-field');
  return {
    kept: scenario.manifests[0].spec,
    named: named.map(({ values }) => pathText(values.path.slice(1))),
  };
}

test('every field of a pod that has a bearing is kept or named', () => {
  const { spec } = load(read('conformance/every-pod-field.yaml'), { schema: YAML11_SCHEMA });
  const { kept, named } = importPod(spec);
  const keptPaths = new Set(fieldsIn(kept).map(pathText));
  const isNamed = (path) =>
    named.some((each) => path === each || path.startsWith(`${each}.`) || path.startsWith(`${each}[`));
  expect(TYPES.size).toBeGreaterThan(500);
  expect([...TYPES.keys()].filter((path) => hasBearing(path) && !keptPaths.has(path) && !isNamed(path))).toEqual([]);
});

test('the fields that have no bearing are accepted without a warning', () => {
  const SAMPLES = { string: 'x', integer: 1, boolean: true, object: { key: 'x' } };
  const container = (name) => ({ name, image: 'example/app', ports: [{ containerPort: 80 }] });
  const spec = { containers: [container('app')], initContainers: [container('init')], volumes: [{ name: 'any' }] };
  // A claim cannot share a volume with other sources.
  const paths = [...TYPES.keys()].filter(
    (path) => !hasBearing(path) && !/\.(ephemeral|persistentVolumeClaim)\./.test(path),
  );
  for (const path of paths) {
    const keys = path.replaceAll('[]', '.0').split('.');
    const parent = keys.slice(0, -1).reduce((at, key, index) => (at[key] ??= keys[index + 1] === '0' ? [] : {}), spec);
    parent[keys.at(-1)] = SAMPLES[TYPES.get(path)];
  }
  expect(importPod(spec).named).toEqual([]);
});

test.each(patterns)('%s excuses a field that exists', (pattern) => {
  expect([...TYPES.keys()].some((path) => pattern.test(path))).toBe(true);
});
