import { startupDeadline } from '../kube/container-timing';
import { isScalable, podTemplateOf, type WorkloadManifest } from '../kube/manifests';
import { MI } from '../kube/quantity';
import { requestOf } from '../kube/requests';
import type { AppSpec } from './app-spec';
import { markedAsAssumed } from './assumed-usage';
import { ASSUMED_REQUESTS, servingContainer } from './serving-container';

export const DEFAULT_CPU_PER_REQUEST = '10ms';
export const DEFAULT_JOB_RUNTIME = '5m';
const ASSUMED_STARTUP_SECONDS = 10;

/**
 * Manifests hold no load or usage. A workload without an `apps` entry uses about a third of its CPU request and half of
 * its memory request, so it does not scale until its load changes.
 */
export function defaultAppSpec(workload: WorkloadManifest, container?: string): AppSpec {
  const resources = servingContainer(workload, { container })?.resources;
  const cpuMilli = requestOf(resources, 'cpu') || ASSUMED_REQUESTS.cpu;
  const memory = `${Math.max(1, Math.round((requestOf(resources, 'memory') || ASSUMED_REQUESTS.memory) / 2 / MI))}Mi`;
  if (!isScalable(workload)) {
    return markedAsAssumed({ idleCpu: `${Math.ceil(cpuMilli / 3)}m`, memory });
  }
  const { replicas = 1 } = workload.spec;
  const load = replicas === 0 ? 0 : Math.max(1, Math.round((cpuMilli * replicas) / 30));
  // A real app starts within the time that its probes allow, whichever container turns out to take the load.
  const allowed = podTemplateOf(workload).spec.containers.map((each) => startupDeadline(each)?.seconds ?? Infinity);
  const startup = `${Math.min(ASSUMED_STARTUP_SECONDS, ...allowed)}s`;
  return markedAsAssumed({ load, cpuPerRequest: DEFAULT_CPU_PER_REQUEST, memory, startup });
}
