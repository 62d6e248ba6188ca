import { fieldsAt, type Fields } from '../../kube/schema/plain-data';
import { textOf } from './objects';

const LABEL = 'cloud.google.com/default-compute-class';

/** The class that GKE writes into the pods of this Namespace that select none. */
export function defaultClassOf(namespace: Fields, isDaemon = false): string | undefined {
  const labels = fieldsAt(namespace, 'metadata', 'labels');
  return textOf(labels[LABEL] ?? (isDaemon ? undefined : labels[`${LABEL}-non-daemonset`]));
}
