import { groupBy } from '../../kube/group-by';
import type { Manifest } from '../../kube/kinds';
import { isScalable, namespaceOf, qualifiedName, targetAppOf, type Scalable } from '../../kube/manifests';
import { nameInCluster } from '../../kube/name-in-cluster';
import { groupByOwner } from '../cluster-import/pod-owners';
import type { Column } from '../traffic-csv/columns';
import { METRICS, Unreadable, type Metric } from './metrics';

// Finds the workload that each series of a file is about.

const MOST_NAMES_SHOWN = 8;
/** A series with one of these labels is about the workload that it names, whatever its other labels say. */
const WORKLOAD_LABELS = ['workload', 'destination_workload', 'deployment', 'statefulset', 'rollout'];
const NAMESPACE_LABELS = ['destination_workload_namespace', 'exported_namespace', 'namespace', 'namespace_name'];
const METRIC_WORDS: Record<Metric, RegExp> = {
  load: /^(?:load|[rq]p[sm]|req|requests|traffic)$/,
  cpu: /^(?:cpu|cores|millicores)$/,
  memory: /^(?:mem|memory|bytes|[mg]ib?)$/,
  replicas: /^(?:replicas|pods)$/,
};

const METRIC_AFFIX = /[-./](?:load|rps|cpu|mem|memory|replicas)$|^(?:load|rps|cpu|mem|memory|replicas)[-./]/;

const labelsOf = ({ name }: Column): Map<string, string> =>
  new Map([...name.matchAll(/(\w+) ?= ?"?([^",}\s]*)/g)].map(([, key = '', value = '']) => [key, value.toLowerCase()]));

const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[^a-z\d./-]+/)
    .filter(Boolean);

interface Owner {
  app: string;
  /** The series is of one of its pods. */
  isPod: boolean;
}

function ownerFinder(manifests: Manifest[]): (column: Column) => Owner | undefined {
  const workloads = manifests.filter(isScalable);
  const byName = groupBy(workloads, nameInCluster);
  const namespaces = new Set(workloads.map(namespaceOf));
  const only = (found: Scalable[], isPod = false): Owner | undefined =>
    found[0] && new Set(found).size === 1 ? { app: qualifiedName(found[0].metadata), isPod } : undefined;

  function named(text: string, namespace?: string): Scalable[] {
    const [, within = namespace, name = ''] = /^(?:(.*)\/)?(.*)$/.exec(text) ?? [];
    const all = byName.get(name) ?? [];
    const beside = all.filter((each) => namespaceOf(each) === (within ?? 'default'));
    // A manifest without a namespace may have been applied to any.
    return beside.length > 0 ? beside : all.filter(({ metadata }) => within === undefined || !metadata.namespace);
  }
  const owning = (pod: string, namespace?: string): Scalable[] =>
    [...groupByOwner([{ pod, namespace }], workloads).groups.keys()].filter(isScalable);

  function byLabels(labels: Map<string, string>): Owner | undefined {
    const first = (keys: string[]): string | undefined => keys.map((key) => labels.get(key)).find(Boolean);
    const [namespace, workload] = [first(NAMESPACE_LABELS), first(WORKLOAD_LABELS)];
    if (workload) return only(named(workload, namespace));
    const scaled = manifests.flatMap((each) =>
      each.kind === 'HorizontalPodAutoscaler' && each.metadata.name === labels.get('horizontalpodautoscaler')
        ? named(targetAppOf(each).replace(/^.*\//, ''), namespace)
        : [],
    );
    const others = [...labels].flatMap(([key, value]) =>
      NAMESPACE_LABELS.includes(key) ? [] : named(value, namespace),
    );
    return only(scaled) ?? only(owning(first(['pod', 'pod_name']) ?? '', namespace), true) ?? only(others);
  }

  function byWords(text: string): Owner | undefined {
    const words = wordsOf(text);
    const namespace = words.length > 1 ? words.find((word) => namespaces.has(word)) : undefined;
    const rest = words.filter((_, index) => index !== words.indexOf(namespace ?? ''));
    const pods = rest.flatMap((word) => owning(word, namespace));
    return (
      only(pods, true) ??
      only(rest.flatMap((word) => named(word, namespace))) ??
      only(words.flatMap((word) => named(word))) ??
      only(words.flatMap((word) => named(word.replace(METRIC_AFFIX, ''))))
    );
  }

  return (column) => {
    const labels = labelsOf(column);
    return labels.size > 0 ? byLabels(labels) : [column.name, ...column.captions].map(byWords).find(Boolean);
  };
}

/** One table may hold several metrics, each named in its headings. */
function ofMetric(columns: Column[], metric: Metric): Column[] {
  const names = (each: Metric, { heading }: Column): boolean =>
    !heading.includes('{') && wordsOf(heading.replaceAll('/', ' ')).some((word) => METRIC_WORDS[each].test(word));
  const own = columns.filter((column) => names(metric, column));
  const isMixed =
    own.length > 0 && columns.some((column) => !own.includes(column) && METRICS.some((each) => names(each, column)));
  return isMixed ? own : columns;
}

/** cAdvisor reports each container, the pause container, and their sum without a container's name. */
function withoutPodTotals(columns: Column[]): Column[] {
  const containers = columns.filter((column) => (labelsOf(column).get('container') || 'pod') !== 'pod');
  return containers.length > 0 ? containers : columns;
}

/** The series to add up for each workload, and the names of those that belong to none. */
export function seriesByApp(
  all: Column[],
  metric: Metric,
  manifests: Manifest[],
  file: string,
): { series: Map<string, Column[]>; skipped: string[] } {
  const columns = ofMetric(all, metric);
  const apps = manifests.filter(isScalable).map(({ metadata }) => qualifiedName(metadata));
  const find = ownerFinder(manifests);
  const owners = new Map(columns.map((column) => [column, find(column)]));
  const [single] = columns;
  if (
    single &&
    columns.length === 1 &&
    !owners.get(single) &&
    !WORKLOAD_LABELS.some((key) => labelsOf(single).has(key))
  ) {
    const name = file.replace(/^.*[/\\]|\.\w+$/g, '');
    const app = apps.length === 1 ? apps[0] : find({ ...single, name, captions: [] })?.app;
    if (app) owners.set(single, { app, isPod: false });
  }
  const namesOf = (some: Column[]): string[] => some.slice(0, MOST_NAMES_SHOWN).map(({ name }) => name);
  const series: Map<string, Column[]> = groupBy(columns, (column) => owners.get(column)?.app ?? '');
  const skipped = series.get('') ?? [];
  series.delete('');
  if (series.size === 0)
    throw new Unreadable({
      code: 'no-workload',
      values: { columns: namesOf(columns), apps: apps.slice(0, MOST_NAMES_SHOWN) },
    });
  for (const [app, own] of series) {
    const arePods = own.every((column) => owners.get(column)?.isPod);
    const metricNames = new Set(own.map(({ heading }) => heading.replace(/\{.*/, '')));
    if (own.length > 1 && !arePods && (metric === 'replicas' || metricNames.size > 1))
      throw new Unreadable({ code: 'twice', values: { app, columns: namesOf(own) } });
    if (metric !== 'load') series.set(app, withoutPodTotals(own));
  }
  return { series, skipped: skipped.map(({ name }) => name) };
}
