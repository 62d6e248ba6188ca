import { hpas, mpas, scaledObjects, vpas } from './resources/autoscalers';
import { CAPACITY_RESOURCES } from './resources/compute-classes';
import { events } from './resources/events';
import { cronJobs, jobs } from './resources/jobs';
import { limitRanges, quotas } from './resources/namespace-limits';
import { namespaces } from './resources/namespaces';
import { nodes } from './resources/nodes';
import { pods } from './resources/pods';
import { budgets, priorityClasses } from './resources/policies';
import { withGroup, type Resource } from './resources/resource';
import { rollouts } from './resources/rollouts';
import { STORAGE_RESOURCES } from './resources/storage';
import { daemonSets, deployments, replicaSets, statefulSets } from './resources/workloads';

/** What `kubectl get all` lists. */
const COMMON_RESOURCES = [pods, daemonSets, deployments, replicaSets, statefulSets, hpas, cronJobs, jobs];

export const RESOURCES = [
  nodes,
  namespaces,
  ...COMMON_RESOURCES,
  vpas,
  mpas,
  budgets,
  priorityClasses,
  limitRanges,
  quotas,
  scaledObjects,
  rollouts,
  ...STORAGE_RESOURCES,
  ...CAPACITY_RESOURCES,
  events,
];

/** The name that people type most: `pods`, `deployments`, `hpa`. */
export const usualName = ({ plural, short = plural }: Resource): string =>
  plural.length > 'priorityclasses'.length ? short : plural;

export function namesOf(resource: Resource): string[] {
  const { kind, plural, short = plural } = resource;
  return [plural, kind.toLowerCase(), short].flatMap((name) => [name, withGroup(name, resource)]);
}

/** The resources for a name such as `po`, `Deployment`, `jobs.batch` or `all`; none if it is unknown. */
export function resourcesNamed(name: string): Resource[] {
  if (name === 'all') return COMMON_RESOURCES;
  const unversioned = name.toLowerCase().replace(/\.v\d\w*(?=\.)/, '');
  return RESOURCES.filter((resource) => namesOf(resource).includes(unversioned));
}

export const isKnownKind = (name: string): boolean => resourcesNamed(name).length > 0;
