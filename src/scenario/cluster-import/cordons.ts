import { fieldsAt } from '../../kube/schema/plain-data';
import type { Action } from '../actions';
import type { ClusterSpec } from '../cluster-spec';
import type { SourceObject } from '../import/objects';
import { simulatedNodeNames } from './exported-pods';

/** Actions and not part of the pools, since a cordoned node keeps the pods that it has. */
export function cordonsOf(nodes: SourceObject[], cluster: ClusterSpec): Action[] {
  const names = simulatedNodeNames(nodes, cluster);
  const cordoned = nodes.flatMap(({ object, raw }) =>
    fieldsAt(raw, 'spec').unschedulable === true ? (names.get(object.name) ?? []) : [],
  );
  return [...new Set(cordoned)].map((node) => ({ at: 0, cordon: { node } }));
}
