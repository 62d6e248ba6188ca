import type { PodSpec } from './objects/pod';
import type { QuotaScope, QuotaSpec } from './objects/policies';
import { termsOf } from './pod-affinity';
import { qosClass } from './requests';
import { matchesSelector } from './selectors';

const looksAcrossNamespaces = ({ affinity }: PodSpec): boolean =>
  [...termsOf(affinity?.podAffinity), ...termsOf(affinity?.podAntiAffinity)].some(
    ({ namespaces, namespaceSelector }) => namespaceSelector ?? namespaces?.length,
  );

const IS_IN: Record<QuotaScope, (pod: PodSpec) => boolean> = {
  // A terminating pod is one with `activeDeadlineSeconds`, which is not simulated.
  Terminating: () => false,
  NotTerminating: () => true,
  BestEffort: (pod) => qosClass(pod) === 'BestEffort',
  NotBestEffort: (pod) => qosClass(pod) !== 'BestEffort',
  PriorityClass: ({ priorityClassName }) => priorityClassName !== undefined,
  CrossNamespacePodAffinity: looksAcrossNamespaces,
  VolumeAttributesClass: () => false,
};

/** Whether a quota counts such a pod of its namespace. */
export function isInScope({ scopes = [], scopeSelector }: QuotaSpec, pod: PodSpec): boolean {
  const { priorityClassName: name } = pod;
  return (
    scopes.every((scope) => IS_IN[scope](pod)) &&
    (scopeSelector?.matchExpressions ?? []).every(({ scopeName, operator, values }) =>
      scopeName === 'PriorityClass'
        ? matchesSelector({ matchExpressions: [{ key: 'name', operator, values }] }, name === undefined ? {} : { name })
        : IS_IN[scopeName](pod),
    )
  );
}
