import type { TemplateTarget } from '../../engine/scheduler/template-target';
import type { UpdateHold } from '../../kube/update-hold';
import type { Change } from '../../scenario/actions';
import type { WorkloadTarget } from '../../scenario/pod-patch';
import type { Catalog } from '../catalog';
import type { Remedy } from '../explanation';

/** One remedy out of several that work only together. It takes one click only if each of them does. */
export function together(parts: readonly Remedy[], t: Catalog): Remedy {
  const [only] = parts;
  if (only && parts.length === 1) return only;
  const text = t.common.sentences(parts.map((part) => t.common.asSentence(part.text)));
  return parts.every(({ changes }) => changes)
    ? { text, changes: parts.flatMap(({ changes = [] }) => changes) }
    : { text };
}

export const deletePods = (pods: readonly string[]): Change[] => pods.map((pod) => ({ killPod: { pod } }));

const RELEASED = {
  paused: { paused: false },
  onDelete: { updateStrategy: { type: 'RollingUpdate' } },
  partition: { updateStrategy: { rollingUpdate: { partition: 0 } } },
} satisfies Record<UpdateHold, object>;

export const releaseUpdate = ({ kind, app }: WorkloadTarget, hold: UpdateHold, t: Catalog): Remedy => ({
  text: t.world.rollout.held.release[hold],
  changes: [{ patch: { kind, name: app, patch: { spec: RELEASED[hold] } } }],
});

/** A change to a pod template, with what else it takes for the pods to get it. */
export function rolledOut(change: Remedy, target: TemplateTarget, t: Catalog): Remedy {
  const { kind, stuckPods, awaitsRun, hold } = target;
  const remedy = hold ? together([change, releaseUpdate(target, hold, t)], t) : change;
  const words = t.why.rollout;
  if (awaitsRun) return together([remedy, { text: words.deleteJob }], t);
  if (kind === 'CronJob') return together([remedy, { text: words.nextRun, changes: [] }], t);
  if (stuckPods.length === 0) return remedy;
  return together([remedy, { text: words.deleteStuck(stuckPods), changes: deletePods(stuckPods) }], t);
}

/** For a rollout that may find no room for an extra pod. */
export function withoutSurge(remedy: Remedy, { app, needsSurge }: TemplateTarget, t: Catalog): Remedy {
  if (!needsSurge) return remedy;
  const patch = { spec: { strategy: { rollingUpdate: { maxUnavailable: 1 } } } };
  const changes: Change[] = [{ patch: { kind: 'Deployment', name: app, patch } }];
  return together([remedy, { text: t.why.rollout.oneUnavailable, changes }], t);
}
