import { canonicalLabel, nodeLabels } from '../../gke/node-labels';
import { podTemplateOf, qualifiedName } from '../../kube/manifests';
import { matchesNodeAffinity, matchesNodeTerm, requiredNodeTerms } from '../../kube/node-affinity';
import type { PodSpec } from '../../kube/objects/pod';
import type { Labels } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';
import type { Node, World } from '../cluster/world';
import { placesOf } from '../volumes/filters';
import type { NodeView, ZoneDisks } from './views';

// Where the apps are, and what ties them there.

export function requestedByApp({ pods }: Node): NodeView['requestedByApp'] {
  const byApp = new Map<string, NodeView['requestedByApp'][number]>();
  for (const { workload, shape } of pods) {
    if (workload.system) continue;
    const sum = byApp.get(workload.app) ?? { app: workload.app, cpuMilli: 0, memoryBytes: 0 };
    sum.cpuMilli += shape.requests.cpuMilli;
    sum.memoryBytes += shape.requests.memoryBytes;
    byApp.set(workload.app, sum);
  }
  return [...byApp.values()];
}

export function viewDisks({ storage }: World): ZoneDisks[] {
  const groups = new Map<string, ZoneDisks>();
  for (const claim of storage.claims.values()) {
    const [zone] = claim.volume?.scope === 'zonal' ? placesOf(claim.volume.terms) : [];
    if (zone === undefined) continue;
    const [user] = claim.users;
    const app = claim.owner?.app ?? user?.workload.app ?? null;
    const group = groups.get(`${zone} ${app}`) ?? { zone, app, count: 0, claim: qualifiedName(claim) };
    group.count++;
    groups.set(`${zone} ${app}`, group);
  }
  return [...groups.values()];
}

/** A rule on these labels says nothing about which pool is wanted. */
const COMMON_LABELS: ReadonlySet<string> = new Set([LABEL.os, LABEL.zone, LABEL.region, LABEL.hostname]);

const tellsPoolsApart = (key: string, values: (string | undefined)[] = []): boolean =>
  !COMMON_LABELS.has(canonicalLabel(key)) && !(canonicalLabel(key) === LABEL.arch && values.includes('amd64'));

function chooses(spec: PodSpec, labels: Labels): boolean {
  const node = { name: '', labels };
  if (!matchesNodeAffinity(spec, node)) return false;
  if (Object.entries(spec.nodeSelector ?? {}).some(([key, value]) => tellsPoolsApart(key, [value]))) return true;
  const preferred = spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
  return [...(requiredNodeTerms(spec) ?? []), ...preferred.map(({ preference }) => preference)].some(
    (term) =>
      matchesNodeTerm(term, node) &&
      term.matchExpressions?.some(
        ({ key, operator, values }) => !['NotIn', 'DoesNotExist'].includes(operator) && tellsPoolsApart(key, values),
      ),
  );
}

/** By pool, the apps whose node selector or node affinity asks for its labels. */
export function appsByChosenPool({ pools, workloads, rules }: World): Record<string, string[]> {
  const choosy = [...workloads.values()]
    .filter(({ system }) => !system)
    .map(({ app, manifest }) => ({ app, spec: podTemplateOf(manifest).spec }))
    .filter(({ spec }) => spec.nodeSelector ?? spec.affinity?.nodeAffinity);
  return Object.fromEntries(
    [...pools.values()].map(({ name, spec: pool }) => {
      const labelsByZone = pool.zones.map((zone) => nodeLabels(pool, zone, rules.maxPodsPerNode));
      const apps = choosy.filter(({ spec }) => labelsByZone.some((labels) => chooses(spec, labels)));
      return [name, apps.map(({ app }) => app)];
    }),
  );
}
