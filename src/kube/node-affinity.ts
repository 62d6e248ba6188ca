import type { NodeSelectorTerm } from './objects/placement';
import type { PodSpec } from './objects/pod';
import { hasAllLabels, meetsRequirement, type Labels } from './selectors';
import { isTolerated, type Taint } from './taints';

interface NodeIdentity {
  name: string;
  labels: Labels;
}

export const NAME_FIELD = 'metadata.name';

export function matchesNodeTerm(term: NodeSelectorTerm, node: NodeIdentity): boolean {
  const { matchExpressions = [], matchFields = [] } = term;
  return (
    matchExpressions.length + matchFields.length > 0 &&
    matchExpressions.every((requirement) => meetsRequirement(requirement, node.labels)) &&
    matchFields.every((requirement) => meetsRequirement(requirement, { [NAME_FIELD]: node.name }))
  );
}

export const requiredNodeTerms = (spec: PodSpec): NodeSelectorTerm[] | undefined =>
  spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;

/** Both the node selector and the required node affinity. */
export function matchesNodeAffinity(spec: PodSpec, node: NodeIdentity): boolean {
  if (!hasAllLabels(spec.nodeSelector, node.labels)) return false;
  return requiredNodeTerms(spec)?.some((term) => matchesNodeTerm(term, node)) ?? true;
}

export function findUntoleratedTaint(spec: PodSpec, taints: readonly Taint[]): Taint | undefined {
  if (taints.length === 0) return undefined;
  return taints.find((taint) => taint.effect !== 'PreferNoSchedule' && !isTolerated(taint, spec.tolerations));
}
