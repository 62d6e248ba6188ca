import type { NodeFix, PendingPods, PoolSizes } from '../../engine/ca-gke/evidence';
import type { Cooldown } from '../../engine/ca/cooldown';
import type { Breach } from '../../engine/ca/limits';
import { GI } from '../../kube/quantity';
import { formatTaint, tolerationFor, type Taint } from '../../kube/taints';
import { patchPodSpec } from '../../scenario/pod-patch';
import type { Catalog } from '../catalog';
import type { Remedy, Step } from '../explanation';
import { formatClock, formatMemory, formatNumber } from '../format';
import { hold } from './parts';
import { rolledOut, together } from './remedies';

export function limitFigure(resource: string, amount: number): string {
  return resource === 'memory' ? formatMemory(amount) : formatNumber(resource === 'cpu' ? amount / 1000 : amount);
}

export const limitAmount = (resource: string, amount: number, t: Catalog): string =>
  t.ca.limits.amount(resource, limitFigure(resource, amount));

export function describeBreaches(breaches: readonly Breach[], t: Catalog): string {
  const { reached, name } = t.ca.limits;
  return t.common.listed(
    breaches.map(({ resource, used, limit, perNode }) =>
      reached(
        name(resource),
        limitFigure(resource, used),
        limitAmount(resource, limit, t),
        limitFigure(resource, used + perNode),
      ),
    ),
  );
}

/** Raises the limits enough for that many more nodes. */
function raiseLimits(breaches: readonly Breach[], nodes: number, t: Catalog): Remedy {
  const raised = breaches.map(({ resource, used, perNode }) => {
    const needed = used + nodes * perNode;
    const unit = resource === 'memory' ? GI : resource === 'cpu' ? 1000 : 1;
    const whole = Math.ceil(needed / unit);
    const text = t.ca.limits.raise(t.ca.limits.name(resource), limitAmount(resource, whole * unit, t));
    return { text, entry: [resource, resource === 'memory' ? `${whole}Gi` : whole] as const };
  });
  return {
    text: t.common.sentences(raised.map(({ text }) => text)),
    changes: [{ cluster: { resourceLimits: Object.fromEntries(raised.map(({ entry }) => entry)) } }],
  };
}

function tolerate({ workload, tolerations }: PendingPods, taints: readonly Taint[], t: Catalog): Remedy {
  const text = t.ca.noScaleUp.tolerate(workload.app, t.common.listed(taints.map(formatTaint)));
  const changes = [patchPodSpec(workload, { tolerations: [...tolerations, ...taints.map(tolerationFor)] })];
  return rolledOut({ text, changes }, workload, t);
}

/** All that it takes to get the pods new nodes, as one remedy. `growth` lets their pool grow, or be created. */
export function nodeRemedies(
  { taints, nodesWithinLimits, breaches }: NodeFix,
  pending: PendingPods,
  growth: Remedy[],
  t: Catalog,
): Remedy[] {
  // An outdated pod does not reflect the template's current tolerations.
  if (taints.length > 0 && pending.outdated) return [];
  const parts = [
    ...(taints.length > 0 ? [tolerate(pending, taints, t)] : []),
    ...growth,
    ...(breaches.length > 0 ? [raiseLimits(breaches, nodesWithinLimits, t)] : []),
  ];
  return parts.length > 0 ? [together(parts, t)] : [];
}

export function turnOnAutoscaling({ pool, nodes }: PoolSizes, t: Catalog, spareNodes = 2): Remedy {
  const maxNodes = nodes + spareNodes;
  return {
    text: t.ca.pool.turnOn(pool, maxNodes),
    changes: [{ pool: { name: pool, autoscaling: { minNodes: Math.min(nodes, 1), maxNodes } } }],
  };
}

export const cooldownSteps = (cooldown: Cooldown | null, t: Catalog): Step[] =>
  cooldown ? [hold(t.ca.cooldowns[cooldown.after](formatClock(cooldown.since)), cooldown.until)] : [];

/** The `app` of a placeholder is its owner, such as `CapacityBuffer/spare`. */
export function ownerOfPlaceholder(app: string): { isBuffer: boolean; name: string } | null {
  const [, kind, name] = /^(CapacityBuffer|ComputeClass)\/(.*)/.exec(app) ?? [];
  return name === undefined ? null : { isBuffer: kind === 'CapacityBuffer', name };
}

export function describePods(pods: number, app: string, t: Catalog): string {
  const owner = ownerOfPlaceholder(app);
  if (!owner) return t.ca.scaleUp.podsOf(pods, app);
  return t.ca.classes[owner.isBuffer ? 'bufferUnits' : 'minimumNodes'](pods, owner.name);
}

const APPS_NAMED = 3;

/** `3 pods of web`, for the first few apps. */
export function describeApps(apps: readonly { app: string; pods: number }[], t: Catalog): string[] {
  const others = apps.slice(APPS_NAMED).reduce((total, { pods }) => total + pods, 0);
  const named = apps.slice(0, APPS_NAMED).map(({ app, pods }) => describePods(pods, app, t));
  return others > 0 ? [...named, t.ca.scaleUp.otherApps(others)] : named;
}
