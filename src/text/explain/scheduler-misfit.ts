import type { Misfit, Shortfall } from '../../engine/scheduler/misfit';
import type { NodeSelectorTerm } from '../../kube/objects/placement';
import { formatSelector, type Labels } from '../../kube/selectors';
import { formatTaint, type Taint } from '../../kube/taints';
import { LABEL, TAINT } from '../../kube/well-known';
import type { Catalog } from '../catalog';
import { formatCpu, formatMemory, formatNumber } from '../format';

export function formatAmount(resource: string, amount: number): string {
  if (resource === 'cpu') return formatCpu(amount);
  return resource === 'memory' || resource === 'ephemeral-storage' ? formatMemory(amount) : formatNumber(amount);
}

function describeShortfall({ resource, needed, free, allocatable }: Shortfall, t: Catalog): string {
  const words = t.scheduler.misfits;
  if (resource === 'pods') return words.tooManyPods(allocatable);
  if (allocatable === 0) return words.absent(resource);
  const name = new Map(Object.entries(words.resourceNames)).get(resource) ?? resource;
  const wanted = formatAmount(resource, needed);
  return needed > allocatable
    ? words.tooSmall(name, wanted, formatAmount(resource, allocatable))
    : words.short(name, wanted, formatAmount(resource, free));
}

function describeTaint(taint: Taint, t: Catalog): string {
  const words = t.scheduler.misfits;
  if (taint.key === TAINT.toBeDeleted) return words.leaving;
  if (taint.key === TAINT.memoryPressure) return words.memoryPressure;
  return taint.key === TAINT.notReady || taint.key === TAINT.unreachable
    ? words.notReady
    : words.taint(formatTaint(taint));
}

function domainName(topologyKey: string, t: Catalog): string {
  const { hostname, zone } = t.scheduler.misfits.domainNames;
  if (topologyKey === LABEL.hostname) return hostname;
  return topologyKey === LABEL.zone ? zone : topologyKey;
}

/** Why a node rejects a pod, as a clause to follow the node's name and a colon. */
export function describeMisfit(misfit: Misfit, t: Catalog): string {
  const words = t.scheduler.misfits;
  switch (misfit.code) {
    case 'otherNodeNamed':
    case 'cordoned':
    case 'nodeAffinity':
      return words[misfit.code];
    case 'taint':
      return describeTaint(misfit.taint, t);
    case 'hostPort':
      return words.hostPort(misfit.port);
    case 'resources':
      return t.common.listed(misfit.shortfalls.map((shortfall) => describeShortfall(shortfall, t)));
    case 'claim':
      return t.volumes.misfits.claim[misfit.state](misfit.claim);
    case 'claimInUse':
      return t.volumes.misfits.claimInUse(misfit.claim, misfit.pod);
    case 'volumeLimit':
      return t.volumes.misfits.volumeLimit(misfit.limit);
    case 'volumeAffinity':
    case 'volumeUnbindable':
      return t.volumes.misfits[misfit.code](misfit.places);
    case 'spreadLabel':
      return words.spreadLabel(misfit.topologyKey);
    case 'spreadSkew':
      return words.spreadSkew(misfit.domain, misfit.count, misfit.lowest, misfit.maxSkew);
    case 'podAffinity':
    case 'podAntiAffinity':
    case 'existingAntiAffinity':
      return words[misfit.code](domainName(misfit.topologyKey, t));
  }
}

/** In the syntax of `kubectl get nodes -l`. */
export function describeWantedLabels(selector: Labels, terms: readonly NodeSelectorTerm[], t: Catalog): string {
  const alternatives = terms.map(({ matchExpressions = [], matchFields = [] }) =>
    formatSelector({ matchExpressions: [...matchExpressions, ...matchFields] }),
  );
  const parts = [formatSelector({ matchLabels: selector }), alternatives.join(` ${t.scheduler.misfits.or} `)];
  return t.scheduler.misfits.wantedLabels(t.common.listed(parts.filter((part) => part !== '')));
}
