import { hashText } from '../../engine/base/random';
import { API_VERSIONS } from '../../kube/kinds';

// References between objects.

export interface ObjectName {
  kind: string;
  name: string;
  namespace?: string;
}

const VERSIONS = new Map(Object.entries({ ...API_VERSIONS, Node: 'v1', ReplicaSet: 'apps/v1', ConfigMap: 'v1' }));

/** `Deployment`, given `deployment`. */
export const kindNamed = (name: string): string =>
  [...VERSIONS.keys()].find((kind) => kind.toLowerCase() === name) ?? name;

/** Made from the name, so that a reference needs no look-up. A reference without one is not valid. */
export function uidOf({ kind, namespace = '', name }: ObjectName): string {
  let hash: number | undefined;
  const words = [0, 1, 2, 3].map(() => (hash = hashText(`${kind}/${namespace}/${name}`, hash)));
  const digits = words.map((word) => word.toString(16).padStart(8, '0')).join('');
  return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export const objectReference = (target: ObjectName): ObjectName & { apiVersion?: string; uid: string } => ({
  apiVersion: VERSIONS.get(target.kind),
  ...target,
  uid: uidOf(target),
});

export function ownedBy(owner: ObjectName): { ownerReferences: object[] } {
  const { namespace: _namespace, ...reference } = objectReference(owner);
  return { ownerReferences: [{ ...reference, controller: true }] };
}
