import { formatDuration } from '../../kube/duration';
import type { MetricSpec, MetricTarget } from '../../kube/objects/autoscalers';
import { formatPath } from '../../kube/schema/problem';
import type { AppSpec } from '../../scenario/app-spec';
import type { NamedThing, NoteCode, NoteValues } from '../../scenario/import/notes';
import { formatMemory, formatNumber } from '../format';
import { counted, listed } from './common';
import { assumedPoolText, dataNotes } from './data-notes';
import { fileNotes } from './input-files';
import { limits } from './input-limits';
import { didYouMean } from './input-problems';
import { storageNotes } from './volumes';
import { describeRejection } from './world-autopilot';

const resourceName = (resource: string): string => (resource === 'cpu' ? 'CPU' : resource);

const amountOf = ({ averageUtilization, averageValue, value }: MetricTarget): string =>
  averageUtilization ? `${averageUtilization}%` : averageValue ? `${averageValue} per pod` : `${value}`;

function metricText(spec: MetricSpec): string {
  if (spec.type === 'Resource') return `${resourceName(spec.resource.name)} at ${amountOf(spec.resource.target)}`;
  if (spec.type === 'ContainerResource') {
    const { name, container, target } = spec.containerResource;
    return `${resourceName(name)} of ${container} at ${amountOf(target)}`;
  }
  const { metric, target } = spec.type === 'Pods' ? spec.pods : spec.type === 'Object' ? spec.object : spec.external;
  return `${metric.name} at ${amountOf(target)}`;
}

function podSize({ cpuMilli, memoryBytes }: { cpuMilli: number; memoryBytes: number }): string {
  const cpu = cpuMilli % 1000 === 0 ? formatNumber(cpuMilli / 1000) : `${cpuMilli}m`;
  return `${cpuMilli === 0 ? 'no' : cpu} CPU and ${memoryBytes === 0 ? 'no' : `${formatMemory(memoryBytes)} of`} memory`;
}

function usageText({ load, queue, cpuPerRequest, idleCpu, memory, startup }: AppSpec): string {
  const cpu =
    load === 0
      ? `no outside load, ${cpuPerRequest} of CPU for each ${queue ? 'message' : 'request'}`
      : typeof load === 'number'
        ? `${counted(load, queue ? 'queued message' : 'request')} per second at ${cpuPerRequest} of CPU each`
        : `${idleCpu} of CPU`;
  return listed([cpu, `${memory} of memory per pod`, ...(startup ? [`${startup} to start`] : [])]);
}

const things: Record<NamedThing, string> = {
  app: 'workload',
  pool: 'node pool',
  node: 'node',
  zone: 'zone',
  container: 'container',
  object: 'object',
  series: 'series',
  figure: 'figure',
};

/** What follows the file, line and object. A refusal for a bad field is worded as its problem. */
export const notes: { [Code in Exclude<NoteCode, 'invalid'>]: (values: NoteValues[Code]) => string } = {
  ...fileNotes,
  ...dataNotes,
  imported: () => 'Imported.',
  'imported-workload': ({ replicas, ...size }) =>
    `Imported${replicas === null ? '' : ` with ${counted(replicas, 'replica')}`}. Each pod requests ${podSize(size)}.`,
  'imported-hpa': ({ target, min, max, metrics }) =>
    `Imported. It scales ${target} from ${min}${max === null ? ' up' : ` to ${max}`} on ${listed(metrics.map(metricText))}.`,
  folded: ({ owner }) => `Folded into its owner, ${owner}.`,
  'template-holder': ({ rollout }) =>
    `Folded into Rollout ${rollout}, which runs its pod template through workloadRef.`,
  'irrelevant-kind': () => 'Skipped: it plays no part in scheduling or scaling.',
  'helm-hook': ({ hook }) => `Skipped: it is a Helm hook (${hook}), not part of the running release.`,
  finished: () => 'Skipped: it has already finished.',
  'assumed-app': ({ app, spec }) =>
    `Manifests hold no load or usage, so this assumes ${usageText(spec)}. Change it in the workload's controls, or under apps.${app} in a Scenario document.`,
  'assumed-runtime': ({ app, runtime }) =>
    `Each pod is assumed to run for ${runtime}. Change it with apps.${app}.runtime in a Scenario document.`,
  'assumed-cluster': ({ pool, zones }) =>
    `No node pool is given, so this assumes ${pool.name}: ${assumedPoolText(pool, zones)}. Change it in the cluster's controls, or under cluster.nodePools in a Scenario document.`,
  'assumed-metric': ({ app, metric, isQueue, perRps }) =>
    `The metric ${metric} is assumed to read the ${isQueue ? 'backlog' : 'load'} of ${app}${perRps === undefined ? '' : `, at ${perRps} for each request per second, so that the count stays as it is`}. Change it with apps.${app}.metrics in a Scenario document.`,
  upgraded: ({ from, to }) => `Current clusters no longer serve ${from}, so it was read as ${to}.`,
  'target-upgraded': () => 'The apiVersion of its target is old or missing, so it was read as apps/v1.',
  'unsimulated-kind': () =>
    'Skipped: this kind is not simulated. Whatever it does to pods or nodes is missing from the run.',
  'unsimulated-resource': ({ resource }) =>
    `No simulated node has ${resource}, so pods that ask for it will stay Pending.`,
  'unsimulated-field': ({ path }) => `${formatPath(path)} can affect scheduling or scaling, but is not simulated.`,
  'owner-absent': ({ owner }) =>
    `Skipped: it belongs to ${owner}, which was not imported. Import its workload instead.`,
  'node-name-dropped': () => 'spec.nodeName names a node of the real cluster, so the pod is scheduled afresh.',
  replaced: ({ file, line }) => `Skipped: the object of the same name at ${file}:${line} replaces it.`,
  'duplicate-key': () => 'This key appears twice in one map. The later value is used.',
  'fractional-bytes': ({ found, suggestion }) =>
    `Memory of ${found} is not a whole number of bytes, and is rounded up.${suggestion ? ` The suffix m means thousandths: ${suggestion} was probably meant.` : ''}`,
  'bare-seconds': ({ found }) => `A time without a unit is in seconds. Did you mean ${found}ms?`,
  'connections-to-app': ({ to }) =>
    `Only a backend has a limit on connections, and ${to} is a workload. To limit it, set its concurrency.`,
  'huge-cpu': ({ found }) =>
    `For a queue worker, a cpuPerRequest of ${found} means minutes of CPU for each message. Did you mean ${found}s?`,
  'missing-target': ({ target, suggestion }) =>
    `Its target, ${target}, is not there, so it has nothing to scale.${didYouMean(suggestion)}`,
  'unscalable-target': ({ target }) => `Its target, ${target}, has no replica count to change.`,
  'missing-request': ({ app, container, resource }) =>
    `The container ${container} of ${app} has no ${resourceName(resource)} request, so this autoscaler will read <unknown>.`,
  'unknown-resource': ({ resource }) => `Only cpu and memory are measured, so ${resource} will read <unknown>.`,
  'several-autoscalers': ({ app, other }) => `${other} also scales ${app}. The two will get in each other's way.`,
  'tolerance-dropped': ({ version }) =>
    `Kubernetes ${version} drops the tolerance in behavior, so the cluster's own applies. The field counts from 1.35.`,
  'trigger-target': ({ name, type, key, isKnown }) =>
    `${isKnown ? `The ${type} trigger ${name} gives no target` : `Scalescope does not know where a trigger of type ${type} has its target`}. Add it as ${key} in the trigger's metadata, or in the KEDA form. Until then, the workload is not scaled.`,
  'unknown-formula': () =>
    'Scalescope cannot evaluate this formula. Rewrite it, here or in the KEDA form, to give a number with trigger names, arithmetic, comparisons, if and else, and functions such as max, in up to 1,000 characters. Until then, the workload is not scaled.',
  'assumed-partitions': ({ app }) =>
    `KEDA asks for no more replicas than there are partitions, and ${app} is assumed to have enough. Give their number with apps.${app}.partitions in a Scenario document.`,
  'selector-overlap': ({ app, selector, other, more }) =>
    `The selector of ${app}, ${selector}, also matches the pods of ${other}${more > 0 ? ` and ${more} more` : ''}. The HPA counts those pods too, and stops if another HPA selects them.`,
  'contested-resource': ({ app, resource, hpa }) =>
    `This VPA and the HPA ${hpa} both act on the ${resourceName(resource)} of ${app}, so they will work against each other.`,
  ...storageNotes,
  'missing-compute-class': ({ name }) =>
    `The ComputeClass ${name} is not there. Import it too, or no pool is created for these pods.`,
  'missing-buffer-source': ({ kind, name }) => `The ${kind} ${name} is not there, so this buffer holds no room.`,
  'unknown-in-priority': ({ name }) => `${name} is not known here, so this priority gets no nodes from it.`,
  'no-machine-for-priority': ({ number }) =>
    `No machine has the family, size and GPUs of priority ${number}, so it gets no nodes.`,
  'default-class-off': () => 'Pods that select no class get this one only with cluster.defaultComputeClass: true.',
  'pod-family-on-standard': () =>
    'On Standard, GKE accepts podFamily only with autopilot.enabled: true. Here it is taken as set.',
  'buffer-billed-by-pod': () =>
    'GKE has no buffers for pods that Autopilot bills by their requests. Here its room is free.',
  'namespace-class': () => 'It gives a ComputeClass to the workloads that are imported with it.',
  'class-from-namespace': ({ name }) => `Its pods select the ComputeClass ${name}, the default of their namespace.`,
  'request-lowered': ({ resource, request, limit }) =>
    `Autopilot lowers the ${resource} request of ${request} to its limit, ${limit}.`,
  'missing-priority-class': ({ name }) =>
    `The PriorityClass ${name} is not there. Import it too, or its priority is not known.`,
  'no-matching-pool': () =>
    'No node pool matches its node selector, affinity and tolerations, and node auto-provisioning will not create one, so its pods will stay Pending until one does.',
  'autopilot-adjusts': (size) => `Autopilot adjusts its resources, so each pod requests ${podSize(size)}.`,
  'autopilot-rejects': describeRejection,
  'no-machine-fits': (size) => `No machine has room for ${podSize(size)}, so its pods will stay Pending.`,
  'unknown-name': ({ path, thing, name, suggestion }) =>
    `${formatPath(path)} names the ${things[thing]} ${name}, which never exists in this scenario.${didYouMean(suggestion)}`,
  'after-the-end': ({ path, at, duration }) =>
    `${formatPath(path)} is at ${formatDuration(at)}, after the scenario ends at ${formatDuration(duration)}.`,
  renamed: ({ kind, app }) =>
    `It shares its name with a ${kind}, so it is called ${app} here. Exports use its own name.`,
  'max-lowered': ({ found, limit }) =>
    `Its maximum of ${formatNumber(found)} is more than can be simulated, so it was read as ${formatNumber(limit)}.`,
  syntax: ({ reason }) => `This is not valid YAML or JSON: ${reason}.`,
  'helm-template': () => 'This is a Helm template, not a manifest. Run `helm template` and paste its output.',
  'not-an-object': () =>
    'This is not a Kubernetes object: it has no kind. Nor is it traffic, or the output of kubectl top pods or gcloud. With kubectl get, add -o yaml.',
  'over-limit': ({ limit }) => `The input is past ${limits[limit]}.`,
  'second-scenario': () => 'There can be only one Scenario document.',
  'newer-scenario': ({ apiVersion }) =>
    `${apiVersion} is newer than this version of Scalescope. Update it, or reload the page.`,
  'no-objects': () => 'The input holds no objects.',
};
