import { DAY, formatDuration, HOUR, MINUTE } from '../../kube/duration';
import type { ClusterNoteValues, UnsimulatedSetting } from '../../scenario/cluster-import/notes';
import type { PoolSpec } from '../../scenario/cluster-spec';
import { nodeLimitsOf } from '../../scenario/pool-size';
import type { TrafficNoteValues } from '../../scenario/traffic-csv/notes';
import type { Counting } from '../../scenario/traffic-csv/period';
import { formatCpu, formatDateTime, formatMemory, formatNumber } from '../format';
import { amountOf, counted, listed } from './common';

type Values = TrafficNoteValues & ClusterNoteValues;

const CALL_OBSTACLES = {
  cycle: 'They would close a cycle.',
  loadGiven: 'The load given for a callee would be counted twice.',
  generator: 'It is a load generator, so set the load on the apps that it calls.',
  list: 'Only a ConfigMap that lists the addresses of many apps names them.',
};

const quoted = (names: string[]): string => listed(names.map((name) => `"${name}"`));

const READ_AS: Partial<Record<Counting, string>> = {
  1: 'requests per second',
  [MINUTE]: 'requests per minute',
  [HOUR]: 'requests per hour',
  [DAY]: 'requests per day',
  row: 'counts for each step between rows',
  counter: 'a running total',
};
const readAs = (per: Counting): string => READ_AS[per] ?? `requests per ${formatDuration(Number(per))}`;

const PROMETHEUS: Record<Values['traffic-prometheus']['cause'], (found: string) => string> = {
  syntax: (found) => `This answer from Prometheus is cut off, or is not one JSON value: ${found}`,
  error: (found) => `Prometheus answered with an error, and no traffic: ${found}`,
  instant: () => 'This answer from Prometheus is for one moment. Ask /api/v1/query_range, with start, end and step.',
  empty: () => 'This answer from Prometheus holds no series. Check the query and its time range.',
  samples: () => 'A series in this answer from Prometheus has no list of values such as [1773478800, "80"].',
};

const SETTINGS: Record<UnsimulatedSetting, (found: string) => string> = {
  autoscaledBlueGreen: () => 'Its autoscaled blue-green upgrade is simulated as an ordinary blue-green one.',
  autoProvisioned: () => 'It was auto-provisioned, but is imported as an ordinary pool, which stays when it is empty.',
  limit: (found) => `The limit on ${found} is not simulated.`,
  minimums: () => 'The minimums of its resource limits are not simulated.',
};

export function assumedPoolText(pool: PoolSpec, zones: string[]): string {
  const { machineType, spot, preemptible, gpu, labels = {}, autoscaling = {} } = pool;
  const { minNodes, maxNodes } = nodeLimitsOf(autoscaling);
  const extras = [
    ...(gpu ? [`${gpu.count} × ${gpu.type}`] : []),
    ...Object.entries(labels).map((pair) => pair.join('=')),
  ];
  const machines = `${preemptible ? 'preemptible ' : spot ? 'Spot ' : ''}${machineType} machines`;
  return `${machines}${extras.length > 0 ? ` with ${listed(extras)}` : ''}${zones.length > 1 ? ` in ${listed(zones)}` : ''}, autoscaled from ${minNodes} to ${maxNodes}`;
}

function poolText({ machineType, zones = [], spot, preemptible, autoscaling }: PoolSpec, nodes: number): string {
  const where = zones.length > 0 ? ` in ${listed(zones)}` : '';
  const { minNodes, maxNodes, total } = nodeLimitsOf(autoscaling ?? {});
  const range = autoscaling ? `, autoscaled from ${minNodes} to ${maxNodes} ${total ? 'in total' : 'per zone'}` : '';
  return `${counted(nodes, `${preemptible ? 'preemptible ' : spot ? 'Spot ' : ''}${machineType} node`)}${where}${range}`;
}

/** Import notes about traffic files, nodes, gcloud's output and `kubectl top`. */
export const dataNotes: { [Code in keyof Values]: (values: Values[Code]) => string } = {
  'traffic-imported': ({ app, column, points, seconds, peak, per }) =>
    `The column "${column}", read as ${readAs(per)}, is the load of ${app}: ${counted(points, 'point')} over ${formatDuration(seconds)}, peaking at ${formatNumber(peak)} per second.`,
  'traffic-cost': ({ app, cpuPerRequest }) =>
    `Each request to ${app} is taken to cost ${cpuPerRequest} of CPU. To measure it, add the output of kubectl top pods.`,
  'traffic-in-seconds': ({ found }) =>
    `Times such as "${found}" have no unit, and are read as seconds. Choose another unit if that is wrong.`,
  'traffic-clock': ({ startTime, isZoneAssumed }) =>
    `The traffic keeps its times of day: it plays from ${formatDateTime(startTime)}, and cron schedules follow that clock.${isZoneAssumed ? ' Times without a zone are read as UTC.' : ''}`,
  'traffic-which-zone': ({ found, zones }) =>
    `"${found}" does not say which time zone it is in, and a cron schedule runs in ${listed(zones)}. Choose the file's time zone.`,
  'traffic-which-time-unit': ({ found }) =>
    `Times such as "${found}" could be seconds, minutes, hours or days. Choose their unit.`,
  'traffic-per-second': ({ column }) =>
    `"${column}" has no unit, and is read as requests per second. Choose what it counts if that is wrong.`,
  'traffic-which-period': ({ column }) =>
    `The numbers in "${column}" may not be requests per second: they could be totals for a longer time, a running total, or no requests at all. Choose what they count.`,
  'traffic-which-repeats': ({ count, found }) =>
    `The time of an earlier row comes again in ${counted(count, 'row')}, first here (value "${found}"). Choose whether such rows are added up or averaged.`,
  'traffic-spreadsheet': () =>
    'This is a spreadsheet file, which cannot be read. Save the sheet as "CSV UTF-8", or copy its cells and paste them.',
  'traffic-too-long': ({ most }) =>
    `The traffic is past the limit of ${formatNumber(most)} points. Export a shorter time, or a longer step between rows.`,
  'traffic-prometheus': ({ cause, found }) => PROMETHEUS[cause](found),
  'traffic-gaps': ({ column, count, found }) =>
    `"${column}" has no value in ${counted(count, 'row')}, first here (${found ? `"${found}"` : 'empty'}). A straight line bridges each gap.`,
  'traffic-repeats': ({ count, found }) =>
    `The time of an earlier row comes again in ${counted(count, 'row')}, first here (value "${found}"). Their values are averaged.`,
  'traffic-footer': ({ found }) => `Skipped from "${found}" on: these rows have no time.`,
  'traffic-cut-short': ({ duration, seconds }) =>
    `The traffic lasts ${formatDuration(seconds)}, but the scenario's duration is ${formatDuration(duration)}.`,
  'traffic-no-table': () =>
    'No traffic was found. It needs rows with a time and a number of requests, such as "2026-03-14 09:00,120".',
  'traffic-too-short': ({ column }) => `The column "${column}" needs values at two or more different times.`,
  'traffic-open-quote': () => 'A quotation mark on this line is never closed, or has text right after it.',
  'traffic-too-wide': ({ most }) => `The file is past the limit of ${formatNumber(most)} series.`,
  'traffic-ragged': ({ found, expected }) =>
    `This row has ${found} cells and the header has ${expected}. If a number holds a comma, put it in quotes or separate the cells with semicolons.`,
  'traffic-bad-time': ({ found }) =>
    `"${found}" is not a time like those of the other rows. Write it as 2026-03-14 09:00:00, or in seconds.`,
  'traffic-bad-rate': ({ column, found }) =>
    `"${found}" in the column "${column}" is not a number of requests like those of the other rows. Correct it, or leave the cell empty.`,
  'traffic-which-dates': ({ found }) => `In "${found}", either the day or the month could come first. Choose which.`,
  'traffic-which-decimal': ({ found }) =>
    `The mark in "${found}" could be a decimal mark or could separate thousands. Choose the file's decimal mark.`,
  'traffic-which-column': ({ found, columns }) =>
    `${found === null ? 'Several columns hold numbers' : `No column of numbers is named "${found}"`}. Choose from ${quoted(columns)}, or add them all up.`,
  'traffic-which-app': ({ found, apps }) =>
    apps.length === 0
      ? 'Traffic needs a Deployment or StatefulSet to go to. Add its manifest too.'
      : `${found === null ? 'It is not clear which workload gets this traffic' : `No workload that takes load is named "${found}"`}. Choose from ${listed(apps)}.`,
  'traffic-twice': ({ app }) => `Two columns are given to ${app}. Choose one, or another workload.`,

  'imported-pool': ({ pool, nodes }) => `Imported: ${poolText(pool, nodes)}.`,
  'imported-cluster': ({ settings }) =>
    `Imported, with ${settings.kubernetesVersion ? `Kubernetes ${settings.kubernetesVersion}, ` : ''}${settings.mode === 'autopilot' ? 'the mode Autopilot' : `the ${settings.profile} profile and auto-provisioning ${settings.autoProvisioning ? 'on' : 'off'}`}. Its credentials, certificates and addresses are left out.`,
  'autopilot-nodes': () => 'The nodes and pools are left out, as Autopilot makes its own for the pods.',
  'pool-size-assumed': ({ total }) =>
    `The input does not give this pool's present size, so ${total === null ? 'it starts at its first size, with more nodes if the pods need them' : `this is an estimate of its share of the cluster's ${counted(total, 'node')}`}. Add the output of kubectl get nodes -o yaml for the real one.`,
  'pool-fixed-size': () =>
    "Nodes do not show whether their pool autoscales, so its size is fixed. Turn autoscaling on in the pool's controls, or add the output of gcloud container clusters describe.",
  'gpu-replaced': ({ found, gpu }) =>
    `Its GPUs (${found}) are not in the catalog, so ${gpu ? `it has ${gpu}, at the price of those` : 'it has none'}.`,
  'machine-replaced': ({ found, machineType }) =>
    `${found ? `The machine type ${found} is not in the catalog` : 'No machine type is given'}, so ${machineType} stands in, with its own size and price.`,
  'pool-mixed-machines': () => 'Its nodes have different machine types. Here they are all like the first.',
  'setting-unsimulated': ({ setting, found }) => SETTINGS[setting](found),
  'system-pods-left-out': ({ systemPods, isFull }) =>
    `${isFull ? 'The running pods leave no room for all that GKE usually runs' : "The input has GKE's own Deployments"}, so ${systemPods === 'none' ? 'no system pods are' : 'only the system pods of every node are'} added (cluster.systemPods: ${systemPods}).`,
  'second-cluster': () => 'Only one cluster can be imported at a time.',
  'terraform-read': ({ isPlan, workloads }) =>
    `${isPlan ? 'A Terraform plan: the cluster and pools are read as they will be once it is applied.' : 'A Terraform state: the cluster and pools are read as they were at its last refresh.'}${workloads > 0 ? ` It has ${counted(workloads, 'resource')} for workloads or charts, and those are not read. Add the output of kubectl get deploy,sts,hpa,pdb -o yaml.` : ''}`,
  'terraform-no-cluster': () =>
    'This output of Terraform has no google_container_cluster or google_container_node_pool. Run terraform show -json where the cluster is defined.',
  'terraform-sensitive': ({ fields }) =>
    `Values that Terraform marks as sensitive are left out of ${fields.join(', ')}.`,
  'terraform-needs-sensitive': ({ fields }) =>
    `Terraform marks ${fields.join(', ')} as sensitive, and such values are never read. Import the output of gcloud container clusters describe instead.`,
  'terraform-unknown': ({ fields }) =>
    `The plan does not know ${fields.join(', ')} until it is applied, so the defaults stand in.`,
  'terraform-zones': ({ zones }) =>
    `Terraform does not name its zones, so they are taken to be ${zones.join(', ')}. Set node_locations to choose them.`,
  'nodes-before-plan': () => 'The nodes are left out, as they show the cluster before the Terraform plan is applied.',
  'usage-measured': ({ app, pods, cpuMilli, memoryBytes }) =>
    `A pod of ${app} uses ${amountOf(formatCpu(cpuMilli), 'CPU')} and ${formatMemory(memoryBytes)} of memory, going by ${counted(pods, 'pod')}.`,
  'usage-as-load': ({ app, load, cpuPerRequest, isLoadKnown }) =>
    isLoadKnown
      ? `${app} was measured at ${formatNumber(load)} requests per second, ${load > 0 ? `so each costs ${cpuPerRequest} of CPU` : `so its CPU is idle use. A request is taken to cost ${cpuPerRequest}`}.`
      : `The CPU of ${app} is all put down to load: ${formatNumber(load)} requests per second at ${cpuPerRequest} each. Five times the load needs five times the CPU.`,
  'cpu-in-millicores': ({ found }) =>
    `A cpuPerRequest of ${found} is read as millicores for each request per second, which is ${found}s of CPU. For minutes, write seconds.`,
  'calls-proposed': ({ app, callees }) =>
    `${app} seems to call ${listed(callees)}. This is not simulated unless you accept it.`,
  'calls-accepted': ({ app, callees }) => `${app} is taken to call ${listed(callees)} for each request.`,
  'calls-left-out': ({ app, callees, reason }) =>
    `Left out: calls from ${app} to ${listed(callees)}. ${CALL_OBSTACLES[reason]}`,
  'load-from-callers': ({ app, load, cpuPerRequest }) =>
    `${app} gets its load from its callers: ${formatNumber(load)} requests per second. At ${cpuPerRequest} of CPU each, it starts with the CPU that was assumed or measured.`,
  'usage-split': ({ app }) =>
    `The containers of ${app} are taken to share its usage as they share its requests. kubectl top pods --containers measures each.`,
  'usage-replicas': ({ app, from, to, isMeasured }) =>
    `${app} has ${counted(to, 'replica')} here, ${isMeasured ? 'as in the table' : "to be within its autoscaler's range"}, and not ${from}.`,
  'usage-over-limit': ({ app, container, memoryBytes, limitBytes }) =>
    `The container ${container} of ${app} uses ${formatMemory(memoryBytes)}, above its limit of ${formatMemory(limitBytes)} here, so it will be OOM-killed. The measured pods must have had a higher limit.`,
  'usage-which-moment': ({ app, trouble, found, average, peak }) =>
    ({
      unknown: `When was kubectl top run? What a request costs depends on it: ${app} averages ${formatNumber(Math.round(average * 10) / 10)} requests per second and peaks at ${formatNumber(peak)}.`,
      unreadable: `"${found}" is not a moment such as 13:00, 2026-03-02 13:00, 90m, peak, average or 180rps.`,
      outside: `The traffic of ${app} does not cover ${found}. Give a time that it covers, or the load then, such as 180rps.`,
      whichDay: `The load of ${app} at ${found} differs from day to day. Put its date first, or its day of the traffic: "day 2 ${found}".`,
      whichApp: `Several workloads were measured, and ${found} can be the load of only one. Give a time instead.`,
    })[trouble],
  'usage-which-container': ({ app, found, names }) =>
    `${app ? `${app} has no` : 'No workload has a'} container "${found}".${names.length > 0 ? ` There ${names.length > 1 ? 'are' : 'is'} ${quoted(names)}.` : ''}`,
  'usage-not-measured': ({ app }) => `A moment is given, but no kubectl top output${app ? ` for ${app}` : ''}.`,
  'usage-ambiguous': ({ pods, count }) =>
    `Skipped ${counted(count, 'pod')} that could belong to more than one workload or namespace: ${pods.join(', ')}${count > pods.length ? ' and more' : ''}. Use kubectl top pods -A, and manifests that name their namespace.`,
  'assumed-container': ({ app, container }) => `The load of ${app} goes to its container ${container}.`,
  'sidecar-injected': ({ app, container, cpuMilli, memoryBytes, source }) => {
    const requests = `${formatCpu(cpuMilli)} of CPU and ${formatMemory(memoryBytes)} of memory`;
    const added = `The pods of ${app} get the injected sidecar ${container}`;
    return {
      pod: `${added}, which requests ${requests} in the exported pod.`,
      injector: `${added}, taken to request ${requests}. kubectl get pods -o yaml gives the real figures.`,
      usage: `${added}, taken from its usage to request ${requests}. kubectl get pods -o yaml gives the real figures.`,
      excess: `The pods of ${app} use more than its limits allow, so they are taken to have an injected sidecar, here ${container}, that requests ${requests}. kubectl top pods --containers would show it.`,
    }[source];
  },
  'namespace-injects': () => 'It asks for a sidecar to be injected into its pods.',
  'usage-unmatched': ({ pods, count }) =>
    `Skipped ${counted(count, 'pod')} for lack of a matching workload: ${pods.join(', ')}${count > pods.length ? ' and more' : ''}. Add their manifests too.`,
  'usage-bad-row': ({ found }) =>
    `"${found}" is not a row of kubectl top pods, such as "web-7d4b9c8f6d-x2kqp 120m 256Mi".`,
  'usage-of-nodes': () => 'Skipped: the usage of nodes follows from their pods. Use kubectl top pods.',
};
