import type { Container, PodSpec } from '../../kube/pod-spec';
import { MI } from '../../kube/quantity';
import { formatAmount, requestOf } from '../../kube/requests';
import { isTolerated, type Taint, type Toleration } from '../../kube/taints';
import { TAINT } from '../../kube/well-known';
import { createPodShape, type PodShape } from '../cluster/placement';
import type { Refusal } from './diagnosis';
import type { Fix } from './evidence';
import type { Shortfall } from './misfit';
import type { SchedulingContext } from './ranking';
import type { SnapshotNode } from './snapshot';

type Trial = (changed: Partial<PodSpec>) => boolean;

/** These say that the node is failing or on its way out, so tolerating them is no fix. */
const STATE_TAINTS = new Set<string>(Object.values(TAINT));

function tolerationFor({ key, value, effect }: Taint): Toleration {
  return value ? { key, operator: 'Equal', value, effect } : { key, operator: 'Exists', effect };
}

function tolerate({ spec }: PodShape, node: SnapshotNode, works: Trial): Fix | null {
  const taints = node.taints.filter(
    (taint) => taint.effect !== 'PreferNoSchedule' && !isTolerated(taint, spec.tolerations),
  );
  if (taints.some(({ key }) => STATE_TAINTS.has(key))) return null;
  const tolerations = [...(spec.tolerations ?? []), ...taints.map(tolerationFor)];
  return works({ tolerations }) ? { kind: 'tolerate', node: node.name, taints, tolerations } : null;
}

const ROUND_DOWN_TO = { cpu: 10, memory: MI };

/** Takes what is missing from the largest container, unless that would be most of what it has. */
function lowerRequest({ spec }: PodShape, node: SnapshotNode, shortfall: Shortfall, works: Trial): Fix | null {
  const { resource, needed, free, allocatable } = shortfall;
  if (resource !== 'cpu' && resource !== 'memory') return null;
  const amountOf = (container: Container): number => requestOf(container.resources, resource) ?? 0;
  const [largest] = spec.containers.toSorted((a, b) => amountOf(b) - amountOf(a));
  if (!largest) return null;
  const from = amountOf(largest);
  const to = Math.floor((from - (needed - free)) / ROUND_DOWN_TO[resource]) * ROUND_DOWN_TO[resource];
  if (to <= 0 || (to < from / 2 && needed <= allocatable)) return null;
  const request = { [resource]: formatAmount(resource, to) };
  const resources = { ...largest.resources, requests: { ...largest.resources?.requests, ...request } };
  if (!works({ containers: spec.containers.map((each) => (each === largest ? { ...each, resources } : each)) }))
    return null;
  const container = { name: largest.name, resources: { requests: request } };
  return { kind: 'lowerRequest', node: node.name, resource, from, to, container };
}

function softenSpread({ spec }: PodShape, node: SnapshotNode, key: string, works: Trial): Fix | null {
  const all = spec.topologySpreadConstraints ?? [];
  const constraints = all
    .filter(({ topologyKey, whenUnsatisfiable }) => topologyKey !== key || whenUnsatisfiable === 'DoNotSchedule')
    .map((constraint) => {
      if (constraint.topologyKey !== key) return constraint;
      const { minDomains: _onlyWhenHard, ...rest } = constraint;
      return { ...rest, whenUnsatisfiable: 'ScheduleAnyway' as const };
    });
  return works({ topologySpreadConstraints: constraints })
    ? { kind: 'softenSpread', node: node.name, constraints }
    : null;
}

function fixFor(context: SchedulingContext, shape: PodShape, { misfit, examples }: Refusal): Fix | null {
  const node = context.snapshot.node(examples[0] ?? '');
  if (!node) return null;
  const works: Trial = (changed) =>
    context.nominations.fits(createPodShape({ ...shape, spec: { ...shape.spec, ...changed } }), node);
  switch (misfit.code) {
    case 'taint':
      return tolerate(shape, node, works);
    case 'resources':
      return misfit.shortfalls[0] ? lowerRequest(shape, node, misfit.shortfalls[0], works) : null;
    case 'spreadSkew':
    case 'spreadLabel':
      return softenSpread(shape, node, misfit.topologyKey, works);
    case 'cordoned': {
      const tolerations = [
        ...(shape.spec.tolerations ?? []),
        { key: TAINT.unschedulable, operator: 'Exists' as const },
      ];
      return works({ tolerations }) ? { kind: 'uncordon', node: node.name } : null;
    }
    default:
      return null;
  }
}

/** For each reason, the one change that would get the pod past it and every later filter, if there is one. */
export function findFixes(context: SchedulingContext, shape: PodShape, refusals: readonly Refusal[]): Fix[] {
  return refusals.flatMap((refusal) => fixFor(context, shape, refusal) ?? []);
}
