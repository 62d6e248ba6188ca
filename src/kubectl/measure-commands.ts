import { escapeRegExp } from 'es-toolkit';
import { namespaceOf, qualifiedName, type Scalable } from '../kube/manifests';
import { nameInCluster } from '../kube/name-in-cluster';
import { METRICS, type Metric } from '../scenario/measured/metrics';
import { quote } from './quote';

// The PromQL and the shell commands that fetch what `fit` reads.

export const METRIC_SERVERS = ['prometheus', 'google'] as const;
export const DEFAULT_REQUEST_METRIC = 'http_requests_total';

export interface QueryOptions {
  server: (typeof METRIC_SERVERS)[number];
  /** The counter of requests that the pods expose. */
  requestMetric: string;
  /** Google's service holds the metrics of all of a project's clusters. Empty for any. */
  cluster: string;
}

/** A Go string, as PromQL takes it. */
const literal = (text: string): string => JSON.stringify(text);

/** Kubernetes' generated names have no vowels, which keeps the pods of `web-api` out of `web`. */
const GENERATED = '[b-df-hj-np-tv-z2-9]';
/** A pod's name is cut to this length before its five random characters. */
const LONGEST_PREFIX = 58;
const LONGEST_HASH = 10;

function podPattern(workload: Scalable): string {
  const name = nameInCluster(workload);
  if (workload.kind === 'StatefulSet') return `${escapeRegExp(name)}-[0-9]+`;
  if (name.length + LONGEST_HASH + 2 <= LONGEST_PREFIX)
    return `${escapeRegExp(name)}-${GENERATED}{6,10}-${GENERATED}{5}`;
  return `${escapeRegExp(name.slice(0, LONGEST_PREFIX))}(-?${GENERATED}+){1,2}`;
}

function queryOf(metric: Metric, workload: Scalable, { requestMetric, cluster }: QueryOptions): string {
  const place = `${cluster ? `cluster=${literal(cluster)},` : ''}namespace=${literal(namespaceOf(workload))}`;
  const pods = `${place},pod=~${literal(podPattern(workload))}`;
  const containers = `{${pods},container!="",container!="POD"}`;
  const name = literal(nameInCluster(workload));
  // Two scrapers, or a restarted container, report the same container twice.
  const once = (series: string): string => `sum(max by (pod, container) (${series}))`;
  switch (metric) {
    case 'load':
      return /^[a-z_:][\w:]*$/i.test(requestMetric)
        ? `sum(rate(${requestMetric}{${pods}}[2m]))`
        : `sum(rate({__name__=${literal(requestMetric)},${pods}}[2m]))`;
    case 'cpu':
      return once(`rate(container_cpu_usage_seconds_total${containers}[2m])`);
    case 'memory':
      return once(`container_memory_working_set_bytes${containers}`);
    case 'replicas':
      if (workload.kind === 'Deployment') return `max(kube_deployment_spec_replicas{${place},deployment=${name}})`;
      if (workload.kind === 'StatefulSet') return `max(kube_statefulset_replicas{${place},statefulset=${name}})`;
      return `count(count by (pod) (container_memory_working_set_bytes${containers}))`;
  }
}

/** One query for all workloads, whose series are told apart by the label `workload`. */
export const promQlFor = (metric: Metric, workloads: Scalable[], options: QueryOptions): string =>
  workloads
    .map(
      (each) =>
        `label_replace(${queryOf(metric, each, options)}, "workload", ${literal(qualifiedName(each.metadata))}, "", "")`,
    )
    .join('\n  or ');

const SERVERS: Record<QueryOptions['server'], { setUp: string[]; curl: string }> = {
  prometheus: { setUp: ['server=http://localhost:9090'], curl: 'curl -sS' },
  google: {
    setUp: [
      'project=$(gcloud config get-value project)',
      'server="https://monitoring.googleapis.com/v1/projects/$project/location/global/prometheus"',
    ],
    curl: 'curl -sS -H "Authorization: Bearer $(gcloud auth print-access-token)"',
  },
};

/** Saves the last day of each metric as METRIC.json. */
export function measureScript(workloads: Scalable[], options: QueryOptions): string {
  const { setUp, curl } = SERVERS[options.server];
  return [
    ...setUp,
    'end=$(date +%s); start=$((end - 24 * 3600))',
    'measure() {',
    `  ${curl} "$server/api/v1/query_range" -o "$1" \\`,
    '    -d start="$start" -d end="$end" -d step=60 --data-urlencode "query=$2"',
    '}',
    ...METRICS.map((metric) => `measure ${metric}.json ${quote(promQlFor(metric, workloads, options))}`),
  ].join('\n');
}
