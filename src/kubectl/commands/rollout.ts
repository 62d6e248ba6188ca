import { livePodCount } from '../../engine/api/scaling';
import type { Workload } from '../../engine/cluster/world';
import { isPastDeadline } from '../../engine/controllers/progress';
import { fail } from '../error';
import type { Item } from '../resources/resource';
import { updatedPods } from '../resources/workloads';
import type { Call, Command, Reply } from './command';
import { report } from './edit';
import { nothingFound, select } from './select';
import { appOf, ROLLING, workloadOf } from './workloads';

/** Unlike other commands that make changes, these apply to every object of a type without `--all`. */
function onWorkloads(call: Call, act: (item: Item) => Reply): Reply[] {
  const { items, resources } = select(call, call.args);
  return items.length > 0 ? items.map(act) : [{ text: nothingFound(call, resources) }];
}

export const rolloutRestart: Command = {
  name: 'rollout restart',
  usage: 'TYPE [NAME]',
  flags: ['selector', 'all'],
  types: ROLLING,
  run: (call) => onWorkloads(call, (item) => report(call, item, 'restarted', { restart: { app: appOf(call, item) } })),
};

function statefulSetProgress(workload: Workload): string {
  const { replicas, readyPods } = workload;
  const updated = updatedPods(workload);
  if (readyPods < replicas) return `Waiting for ${replicas - readyPods} pods to be ready...`;
  return updated < replicas
    ? `Waiting for partitioned roll out to finish: ${updated} out of ${replicas} new pods have been updated...`
    : `partitioned roll out complete: ${updated} new pods have been updated...`;
}

function progress(workload: Workload): string {
  const { manifest, replicas, readyPods } = workload;
  if (manifest.kind === 'StatefulSet') return statefulSetProgress(workload);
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
