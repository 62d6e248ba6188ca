import { livePodCount } from '../../engine/api/scaling';
import type { TemplateVersion, Workload } from '../../engine/cluster/world';
import { isPastDeadline } from '../../engine/controllers/progress';
import { findVersion } from '../../engine/controllers/revisions';
import { partitionOf } from '../../kube/defaults';
import { hashLabels } from '../../kube/manifests';
import { updateHoldOf } from '../../kube/update-hold';
import { fail } from '../error';
import { integerFlag } from '../flags';
import { formatDescription, NONE } from '../printers';
import { describeTemplate } from '../resources/pod-spec';
import { referenceTo, type Item } from '../resources/resource';
import { updatedPods, versionTemplate } from '../resources/workloads';
import { WRITING, type Call, type Command, type Reply } from './command';
import { patchChanges, report } from './edit';
import { nothingFound, select } from './select';
import { appOf, ROLLING, workloadOf } from './workloads';

/** Unlike other commands that make changes, these apply to every object of a type without `--all`. */
function onWorkloads(call: Call, act: (item: Item) => Reply): Reply[] {
  const { items, resources } = select(call, call.args);
  return items.length > 0 ? items.map(act) : [{ text: nothingFound(call, resources) }];
}

const isPaused = (call: Call, item: Item): boolean => updateHoldOf(workloadOf(call, item).manifest) === 'paused';

const refuse = ({ resource, name }: Item, reason: string): never =>
  fail(`error: ${resource.plural}.apps "${name}" ${reason}`);

export const rolloutRestart: Command = {
  name: 'rollout restart',
  usage: 'TYPE [NAME]',
  flags: ['selector', 'all'],
  types: ROLLING,
  run: (call) =>
    onWorkloads(call, (item) => {
      if (isPaused(call, item)) refuse(item, "can't restart paused deployment (run rollout resume first)");
      return report(call, item, 'restarted', { restart: { app: appOf(call, item) } });
    }),
};

const pausing = (name: 'pause' | 'resume', refusal: string): Command => ({
  name: `rollout ${name}`,
  usage: 'TYPE [NAME]',
  flags: ['selector'],
  types: ROLLING,
  run: (call) =>
    onWorkloads(call, (item) => {
      const paused = name === 'pause';
      if (item.resource.kind !== 'Deployment') refuse(item, `${paused ? 'pausing' : 'resuming'} is not supported`);
      if (isPaused(call, item) === paused) refuse(item, refusal);
      return report(call, item, `${name}d`, ...patchChanges(call, item, { spec: { paused: paused || null } }));
    }),
});

export const rolloutPause = pausing('pause', 'is already paused');
export const rolloutResume = pausing('resume', 'is not paused');

function statefulSetProgress(workload: Workload, partition: number): string {
  const { replicas, readyPods } = workload;
  const updated = updatedPods(workload);
  if (readyPods < replicas) return `Waiting for ${replicas - readyPods} pods to be ready...`;
  return updated < replicas - partition
    ? `Waiting for partitioned roll out to finish: ${updated} out of ${replicas - partition} new pods have been updated...`
    : `partitioned roll out complete: ${updated} new pods have been updated...`;
}

function progress(workload: Workload): string {
  const { manifest, replicas, readyPods } = workload;
  if (updateHoldOf(manifest) === 'onDelete')
    fail('error: rollout status is only available for RollingUpdate strategy type');
  if (manifest.kind === 'StatefulSet') return statefulSetProgress(workload, partitionOf(manifest));
  const [type, pods] = manifest.kind === 'DaemonSet' ? ['daemon set', 'pods'] : ['deployment', 'replicas'];
  const subject = `${type} "${manifest.metadata.name}"`;
  if (isPastDeadline(workload)) fail(`error: ${subject} exceeded its progress deadline`);
  const waiting = (obstacle: string): string => `Waiting for ${subject} rollout to finish: ${obstacle}...`;
  const updated = updatedPods(workload);
  const old = livePodCount(workload) - updated;
  if (updated < replicas) return waiting(`${updated} out of ${replicas} new ${pods} have been updated`);
  if (old > 0 && manifest.kind === 'Deployment') return waiting(`${old} old replicas are pending termination`);
  if (readyPods < updated) return waiting(`${readyPods} of ${updated} updated ${pods} are available`);
  return `${subject} successfully rolled out`;
}

export const rolloutStatus: Command = {
  name: 'rollout status',
  usage: 'TYPE [NAME]',
  flags: ['selector'],
  types: ROLLING,
  run: (call) => onWorkloads(call, (item) => ({ text: progress(workloadOf(call, item)) })),
};

function describeVersion({ world }: Call, { manifest }: Workload, version: TemplateVersion): string {
  const { metadata, spec } = versionTemplate(world, version);
  const labels = { ...metadata?.labels, ...hashLabels(manifest, version.hash) };
  return formatDescription(describeTemplate({ metadata: { ...metadata, labels }, spec }));
}

function history(call: Call, item: Item): Reply {
  const workload = workloadOf(call, item);
  const title = referenceTo(item.resource, item.name);
  const revision = integerFlag(call.flags, 'revision') ?? 0;
  if (revision < 0) fail(`error: revision must be a positive integer: ${revision}`);
  if (revision === 0) {
    const rows = workload.versions.map((version) => `${version.revision}\t${NONE}`);
    return { text: `${title}\n${formatDescription(['REVISION\tCHANGE-CAUSE', ...rows])}\n` };
  }
  const version = findVersion(workload, revision) ?? fail('error: unable to find the specified revision');
  return { text: `${title} with revision #${revision}\n${describeVersion(call, workload, version)}\n` };
}

export const rolloutHistory: Command = {
  name: 'rollout history',
  usage: 'TYPE [NAME] [--revision=NUMBER]',
  flags: ['selector', 'revision'],
  types: ROLLING,
  run: (call) => onWorkloads(call, (item) => history(call, item)),
};

function undo(call: Call, item: Item): Reply {
  const [app, workload] = [appOf(call, item), workloadOf(call, item)];
  const revision = integerFlag(call.flags, 'to-revision') || undefined;
  const version = findVersion(workload, revision);
  if (!version && revision) fail(`error: unable to find specified revision ${revision} in history`);
  if (!version) {
    const isDeployment = workload.manifest.kind === 'Deployment';
    fail(
      `error: ${isDeployment ? `no rollout history found for deployment "${item.name}"` : 'no last revision to roll back to'}`,
    );
  }
  // kubectl shows the template that it would go back to.
  if (call.dryRun === 'client') return report(call, item, describeVersion(call, workload, version));
  if (isPaused(call, item))
    fail("error: you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again");
  return version.hash === workload.templateHash
    ? report(call, item, `skipped rollback (current template already matches revision ${revision})`)
    : report(call, item, 'rolled back', { rollback: { app, ...(revision && { revision }) } });
}

export const rolloutUndo: Command = {
  name: 'rollout undo',
  usage: 'TYPE [NAME] [--to-revision=NUMBER]',
  flags: ['selector', 'to-revision', ...WRITING],
  types: ROLLING,
  run: (call) => onWorkloads(call, (item) => undo(call, item)),
};
