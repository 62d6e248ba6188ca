import type { Labelled } from './label-index';
import type { PodAffinity, PodAffinityTerm } from './objects/placement';
import { labelValue, matchesSelector } from './selectors';
import { LABEL } from './well-known';

/** Required and preferred ones. */
export const termsOf = (rules: PodAffinity | undefined): PodAffinityTerm[] => [
  ...(rules?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
  ...(rules?.preferredDuringSchedulingIgnoredDuringExecution ?? []).map(({ podAffinityTerm }) => podAffinityTerm),
];

function coversNamespace({ namespaces = [], namespaceSelector }: PodAffinityTerm, own: string, other: string): boolean {
  if (namespaces.includes(other)) return true;
  if (namespaceSelector) return matchesSelector(namespaceSelector, { [LABEL.namespaceName]: other });
  return namespaces.length === 0 && other === own;
}

/** Whether a term written in the pod `owner` selects the pod `other`. A key that the owner lacks is left out. */
export function termSelects(term: PodAffinityTerm, owner: Labelled, other: Labelled): boolean {
  const { labelSelector, matchLabelKeys = [], mismatchLabelKeys = [] } = term;
  const compares = (key: string, isSame: boolean): boolean => {
    const own = labelValue(owner.labels, key);
    return own === undefined || (own === labelValue(other.labels, key)) === isSame;
  };
  return (
    coversNamespace(term, owner.namespace, other.namespace) &&
    matchesSelector(labelSelector, other.labels) &&
    matchLabelKeys.every((key) => compares(key, true)) &&
    mismatchLabelKeys.every((key) => compares(key, false))
  );
}
