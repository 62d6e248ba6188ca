import type { JobSpec } from '../../kube/objects/jobs';
import { servingContainerOf } from '../cluster/meters';
import { podKey, terminationSeconds } from '../cluster/pods';
import type { Pod, PodEnd, World } from '../cluster/world';
import type { PodFailure } from './job-evidence';

// How a Job's pod failed, and how its podFailurePolicy treats that.

type Rule = NonNullable<NonNullable<JobSpec['podFailurePolicy']>['rules']>[number];

const EXIT_KILLED = 137;
const EXIT_TERMINATED = 143;

/** Those for which Kubernetes gives a pod the condition DisruptionTarget. */
const DISRUPTIONS: readonly PodEnd[] = ['evicted', 'preempted', 'tainted', 'nodePressure', 'nodeShutdown', 'nodeGone'];

/** A container that stops within its grace period is assumed to exit with SIGTERM's code. */
function exitCodeOf(world: World, pod: Pod): number | null {
  if (!pod.node || pod.node.trouble === 'down' || pod.endedBy === 'nodeGone') return null;
  if (pod.endedBy === 'crashed') return pod.lastTermination?.killed === false ? EXIT_TERMINATED : EXIT_KILLED;
  if (pod.endedBy === 'nodePressure') return EXIT_KILLED;
  const seconds = world.time - (pod.deletedAt ?? world.time);
  return pod.runningSince !== null && seconds >= terminationSeconds(pod, Infinity) ? EXIT_TERMINATED : EXIT_KILLED;
}

export function failureOf(world: World, pod: Pod, hasStopped: boolean): PodFailure {
  const cause = pod.endedBy === null || pod.endedBy === 'completed' ? 'deleted' : pod.endedBy;
  const exitCode = hasStopped ? exitCodeOf(world, pod) : null;
  return { pod: podKey(pod), cause, disrupted: DISRUPTIONS.includes(cause), exitCode };
}

/** How the pod matches the rule, in the words of the Job's condition. Null if it does not. */
function describeMatch({ onExitCodes, onPodConditions = [] }: Rule, pod: Pod, failure: PodFailure): string | null {
  const name = `${pod.shape.namespace}/${pod.name}`;
  if (!onExitCodes) {
    const asks = onPodConditions.some(({ type, status = 'True' }) => type === 'DisruptionTarget' && status === 'True');
    return asks && failure.disrupted ? `Pod ${name} has condition DisruptionTarget` : null;
  }
  // Only the serving container is simulated to fail.
  const container = servingContainerOf(pod.meter.cohort)?.name;
  const { containerName = container, operator, values } = onExitCodes;
  const { exitCode } = failure;
  if (exitCode === null || containerName !== container || values.includes(exitCode) !== (operator === 'In'))
    return null;
  return `Container ${container} for pod ${name} failed with exit code ${exitCode}`;
}

/** The first rule that matches decides. */
export function findRule(
  { podFailurePolicy }: JobSpec,
  pod: Pod,
  failure: PodFailure,
): { action: Rule['action']; index: number; message: string } | null {
  for (const [index, rule] of (podFailurePolicy?.rules ?? []).entries()) {
    const match = describeMatch(rule, pod, failure);
    const { action } = rule;
    if (match !== null) return { action, index, message: `${match} matching ${action} rule at index ${index}` };
  }
  return null;
}
