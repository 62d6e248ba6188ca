import { PARAMETERS } from '../../gke/rules';
import { clusterWideSystemPods, perNodeSystemPods } from '../../gke/system-pods';
import { manifestKey, podTemplateOf, qualifiedName } from '../../kube/manifests';
import { runningContainers } from '../../kube/requests';
import { fieldsAt } from '../../kube/schema/plain-data';
import type { Path } from '../../kube/schema/problem';
import type { TaggedChange } from '../actions';
import type { AppSpec } from '../app-spec';
import { looksLikeMillicores } from '../cpu-per-request';
import { lastSecondOf, type Expectation } from '../expectation';
import { APP_FIGURES, CLUSTER_FIGURES, seriesNamesOf, splitResultName } from '../result-names';
import type { NamedThing, PlacedRemark } from './notes';
import type { Setting } from './setting';

/** Actions may name GKE's own workloads, which no file holds. */
const SYSTEM_APPS = new Set(
  PARAMETERS.systemPodSet.choices
    .flatMap((set) => [...perNodeSystemPods(set), ...clusterWideSystemPods(set)])
    .map(({ metadata }) => qualifiedName(metadata)),
);

interface Reference {
  thing: NamedThing;
  name: string;
  path: Path;
}

function referencesOf(change: TaggedChange): Reference[] {
  const { kind, body } = change;
  if (kind === 'app') return [{ thing: 'app', name: body.name, path: ['name'] }];
  if (kind === 'patch' || kind === 'delete') {
    if (body.kind === 'Node') return [{ thing: 'node', name: body.name, path: ['name'] }];
    if (body.kind === 'NodePool') return [{ thing: 'pool', name: body.name, path: ['name'] }];
    // Pods that controllers make, and backends that actions make, are not known beforehand.
    return body.kind === 'Pod' || body.kind === 'Backend'
      ? []
      : [{ thing: 'object', name: manifestKey(body.kind, body).replace('/default/', '/'), path: ['name'] }];
  }
  return (['app', 'pool', 'zone', 'node'] as const).flatMap((thing) => {
    const name = fieldsAt(body)[thing];
    return typeof name === 'string' ? [{ thing, name, path: [thing] }] : [];
  });
}

function unknownName({ thing, name, path }: Reference, known: Iterable<string>, setting: Setting): PlacedRemark[] {
  return [{ code: 'unknown-name', values: { path, thing, name, suggestion: setting.suggest(name, known) }, at: path }];
}

function checkReference(reference: Reference, setting: Setting): PlacedRemark[] {
  const { thing, name } = reference;
  const { workloads, objectKeys, zones, poolNames, mayAutoProvision } = setting;
  const known = thing === 'app' ? workloads : thing === 'object' ? objectKeys : thing === 'zone' ? zones : poolNames;
  // A node is named after its pool, and auto-provisioning names its own pools.
  const isKnown =
    known.has(thing === 'node' ? name.replace(/-\d+$/, '') : name) && (thing !== 'node' || /-\d+$/.test(name));
  const isSystems =
    reference.path[1] === 'timeline' && SYSTEM_APPS.has(thing === 'object' ? name.replace(/^\w+\//, '') : name);
  if (isKnown || isSystems || (known === poolNames && mayAutoProvision && name.startsWith('nap-'))) return [];
  return unknownName(reference, thing === 'node' ? [...poolNames].map((pool) => `${pool}-1`) : known.keys(), setting);
}

function reviewCost(found: unknown, isQueue: boolean | undefined, path: Path): PlacedRemark[] {
  if (!looksLikeMillicores(found)) return [];
  return [{ code: isQueue ? 'huge-cpu' : 'cpu-in-millicores', values: { found }, at: [...path, 'cpuPerRequest'] }];
}

/** Most clients take a timeout in milliseconds, so a bare number this large was probably meant so. */
const LIKELY_MILLISECONDS = 20;

const reviewTime = (found: unknown, at: Path): PlacedRemark[] =>
  typeof found === 'number' && found >= LIKELY_MILLISECONDS ? [{ code: 'bare-seconds', values: { found }, at }] : [];

const reviewTimes = ({ waitPerRequest, calls }: AppSpec, path: Path): PlacedRemark[] => [
  ...reviewTime(waitPerRequest, [...path, 'waitPerRequest']),
  ...(calls ?? []).flatMap(({ timeout }, index) => reviewTime(timeout, [...path, 'calls', index, 'timeout'])),
];

const reviewConnections = ({ calls }: AppSpec, { workloads }: Setting, path: Path): PlacedRemark[] =>
  (calls ?? []).flatMap(({ to, connections }, index): PlacedRemark[] =>
    connections && workloads.has(to)
      ? [{ code: 'connections-to-app', values: { to }, at: [...path, 'calls', index, 'connections'] }]
      : [],
  );

function reviewApp(app: string, spec: AppSpec, setting: Setting): PlacedRemark[] {
  const path = ['spec', 'apps', app];
  const workload = setting.workloads.get(app);
  if (!workload) return checkReference({ thing: 'app', name: app, path }, setting);
  const names = runningContainers(podTemplateOf(workload).spec).map(({ name }) => name);
  const ordinary = podTemplateOf(workload).spec.containers.map(({ name }) => name);
  return [
    ...reviewCost(spec.cpuPerRequest, spec.queue, path),
    ...reviewTimes(spec, path),
    ...reviewConnections(spec, setting, path),
    ...(spec.container === undefined || ordinary.includes(spec.container)
      ? []
      : unknownName({ thing: 'container', name: spec.container, path: [...path, 'container'] }, ordinary, setting)),
    ...Object.keys(spec.containers ?? {})
      .filter((name) => !names.includes(name))
      .flatMap((name) =>
        unknownName({ thing: 'container', name, path: [...path, 'containers', name] }, names, setting),
      ),
    ...(spec.startOn ?? []).flatMap((name, index) => {
      const thing = /-\d+$/.test(name) && !setting.poolNames.has(name) ? 'node' : 'pool';
      return checkReference({ thing, name, path: [...path, 'startOn', index] }, setting);
    }),
  ];
}

function reviewExpectation({ series, summary = '' }: Expectation, index: number, setting: Setting): PlacedRemark[] {
  const path = ['spec', 'expect', index, series === undefined ? 'summary' : 'series'];
  const name = series ?? summary;
  const { measure, owner } = splitResultName(name);
  const [ofCluster, ofOwner]: [readonly string[], readonly string[]] =
    series === undefined
      ? [CLUSTER_FIGURES, APP_FIGURES]
      : [seriesNamesOf('cluster'), [...seriesNamesOf('app'), ...seriesNamesOf('pool')]];
  const known = owner === '' ? ofCluster : ofOwner.map((each) => `${each}/${owner}`);
  if (!known.includes(name))
    return unknownName({ thing: series === undefined ? 'figure' : 'series', name, path }, known, setting);
  const isOfBackend = series !== undefined && seriesNamesOf('backend').includes(measure) && setting.backends.has(owner);
  return owner === '' || isOfBackend
    ? []
    : checkReference({ thing: seriesNamesOf('pool').includes(measure) ? 'pool' : 'app', name: owner, path }, setting);
}

/** Reports names in the Scenario document that match nothing, and times that are never reached. */
export function reviewSettings(setting: Setting): PlacedRemark[] {
  const { timeline, expect, duration } = setting.settings;
  const lateIn = (list: string, entries: { at: number }[]): PlacedRemark[] => {
    const index = entries.findIndex(({ at }) => at > duration);
    const path = ['spec', list, index];
    return entries[index]
      ? [{ code: 'after-the-end', values: { path, at: entries[index].at, duration }, at: path }]
      : [];
  };
  return [
    ...[...setting.apps].flatMap(([app, spec]) => reviewApp(app, spec, setting)),
    ...Object.entries(setting.settings.backends ?? {}).flatMap(([name, { latency }]) =>
      reviewTime(latency, ['spec', 'backends', name, 'latency']),
    ),
    ...setting.changes.flatMap((change, index) =>
      referencesOf(change).flatMap((reference) =>
        checkReference({ ...reference, path: ['spec', 'timeline', index, change.kind, ...reference.path] }, setting),
      ),
    ),
    ...setting.changes.flatMap(({ kind, body }, index) =>
      kind === 'app'
        ? reviewCost(body.cpuPerRequest, body.queue ?? setting.apps.get(body.name)?.queue, [
            'spec',
            'timeline',
            index,
            kind,
          ])
        : [],
    ),
    ...expect.flatMap((expectation, index) => reviewExpectation(expectation, index, setting)),
    ...lateIn('timeline', timeline),
    ...lateIn(
      'expect',
      expect.map((each) => ({ at: lastSecondOf(each) })),
    ),
  ];
}
