import { podTemplateOf, type WorkloadManifest } from '../kube/manifests';
import type { Container } from '../kube/objects/pod';
import { MI } from '../kube/quantity';
import { requestOf } from '../kube/requests';
import { ANNOTATION } from '../kube/well-known';
import type { AppSpec } from './app-spec';

/** Used for missing requests, in millicores and bytes. */
export const ASSUMED_REQUESTS = { cpu: 100, memory: 128 * MI };

/** Words in the names and images of containers that usually run beside an app. */
const SIDECAR =
  /(?:^|[-_])(?:sidecar|\w*proxy(?:v2)?|envoy|esp(?:v2)?|cloudsql|pgbouncer|daprd|agent|exporter|collector|otel|reloader|fluentd|fluent-?bit|filebeat|promtail|logs?|logger|shipper|git-sync)(?:$|[-_])/;

const imageNameOf = ({ image = '' }: Container): string =>
  image.replace(/@.*/s, '').split('/').at(-1)?.split(':')[0] ?? '';

/** Compared in order; the higher wins. */
function evidenceFor(container: Container, workload: WorkloadManifest, spec: AppSpec, usedMilli: number): number[] {
  const { name, resources, readinessProbe } = container;
  const isNamesake = name === workload.metadata.name;
  return [
    name === spec.container,
    !Object.hasOwn(spec.containers ?? {}, name),
    name === podTemplateOf(workload).metadata?.annotations?.[ANNOTATION.defaultContainer],
    isNamesake || !(SIDECAR.test(name) || SIDECAR.test(imageNameOf(container))),
    usedMilli,
    requestOf(resources, 'cpu') ?? ASSUMED_REQUESTS.cpu,
    isNamesake,
    readinessProbe !== undefined,
  ].map(Number);
}

/** The container that takes the load. `cpuUsed` has the millicores that each was measured to use. */
export function servingContainer(
  workload: WorkloadManifest,
  spec: AppSpec = {},
  cpuUsed?: ReadonlyMap<string, number>,
): Container | undefined {
  const { containers } = podTemplateOf(workload).spec;
  if (containers.length === 1) return containers[0];
  return containers
    .map((container) => ({
      container,
      evidence: evidenceFor(container, workload, spec, cpuUsed?.get(container.name) ?? 0),
    }))
    .toSorted((a, b) => b.evidence.map((value, index) => value - (a.evidence[index] ?? 0)).find(Boolean) ?? 0)[0]
    ?.container;
}

/** Names the serving container where there is a choice, so that a later change of requests cannot move the load. */
export function withServingContainer(spec: AppSpec, workload: WorkloadManifest, chosen = spec.container): AppSpec {
  if (podTemplateOf(workload).spec.containers.length === 1) return spec;
  return { ...spec, container: servingContainer(workload, { ...spec, container: chosen })?.name };
}
