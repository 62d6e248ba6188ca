import type { Manifest } from '../../kube/kinds';
import { isWorkload, podTemplateOf } from '../../kube/manifests';
import { handlerOf, type Probe } from '../../kube/objects/lifecycle';
import { allContainers } from '../../kube/requests';

const PROBES = ['startupProbe', 'readinessProbe', 'livenessProbe'] as const;

const kindOf = (probe: Probe | undefined): string | undefined => probe && handlerOf(probe);

/**
 * `after` with the probes that `before` had, and those that it added, removed or gave another handler. A scenario does
 * not keep what a probe calls, and the API server refuses one that does not say.
 */
export function withSameProbes(before: Manifest, after: Manifest): { manifest: Manifest; probes: string[] } {
  if (!isWorkload(before) || !isWorkload(after)) return { manifest: after, probes: [] };
  const manifest = structuredClone(after);
  const earlier = allContainers(podTemplateOf(before).spec);
  const probes: string[] = [];
  for (const container of allContainers(podTemplateOf(manifest).spec)) {
    const old = earlier.find(({ name }) => name === container.name);
    for (const probe of PROBES.filter((each) => kindOf(old?.[each]) !== kindOf(container[each]))) {
      probes.push(`${container.name}.${probe}`);
      if (old?.[probe]) container[probe] = old[probe];
      else delete container[probe];
    }
  }
  return { manifest, probes };
}
