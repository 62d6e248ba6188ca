import { nodeShape } from '../../gke/node-shape';
import type { Manifest } from '../../kube/kinds';
import { LABEL } from '../../kube/well-known';
import { tagChange } from '../actions';
import { DEFAULT_CLUSTER, DEFAULT_MACHINE_TYPE, DEFAULT_POOL } from '../cluster-spec';
import type { Settings } from '../scenario-document';
import { demandsOf, mayRunOn, nodesFor, roomOn, RULES, sharesOf, type Demand } from './pod-demands';
import { domainsNeeded } from './pod-domains';

/**
 * A Scenario document without pools means the default one, unless that leaves imported pods Pending even at its largest
 * and the document does nothing that could give them a place.
 */
export function keepsDefaultPool({ cluster, timeline }: Settings, manifests: Manifest[]): boolean {
  const changesNodes = timeline.map(tagChange).some(({ kind }) => ['pool', 'cluster', 'label'].includes(kind));
  if (cluster.nodePools || cluster.autoProvisioning || changesNodes) return true;
  const { zones = DEFAULT_CLUSTER.zones } = cluster;
  const { pods, daemons } = demandsOf(manifests);
  const shapes = zones.map((zone) => nodeShape({ ...DEFAULT_POOL, machineType: DEFAULT_MACHINE_TYPE }, zone, RULES));
  const mostNodes = DEFAULT_POOL.autoscaling.maxNodes * zones.length;
  const hasPlace = (pod: Demand): boolean =>
    shapes.some((shape) => mayRunOn(pod, shape) && Math.max(...sharesOf(pod.requests, roomOn(shape, daemons))) <= 1) &&
    domainsNeeded(pod, pods, LABEL.hostname) <= mostNodes &&
    // A spread is met by a single zone.
    domainsNeeded(pod, pods, LABEL.zone, 1) <= zones.length;
  return pods.every(hasPlace) && shapes.every((shape) => nodesFor(pods, roomOn(shape, daemons)) <= mostNodes);
}
