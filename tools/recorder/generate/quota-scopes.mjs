// Cases for the pod-admission suite, with a quota's scopes or a LimitRange's ratio.
import admission from './pod-admission.mjs';

const OTHER_NAMESPACE = { topologyKey: 'zone', labelSelector: {}, namespaces: ['other'] };

function scopesOf(r) {
  if (r.chance(0.5)) {
    const scopes = ['Terminating', 'NotTerminating', 'BestEffort', 'NotBestEffort', 'PriorityClass'];
    return { scopes: [r.pick([...scopes, 'CrossNamespacePodAffinity'])] };
  }
  const operator = r.pick(['In', 'NotIn', 'Exists', 'DoesNotExist']);
  const values = operator.endsWith('In') ? r.sample(['high', 'low'], r.int(1, 2)) : undefined;
  return {
    scopes: r.chance(0.2) ? ['NotBestEffort'] : undefined,
    scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator, values }] },
  };
}

export default function generate(r) {
  const input = admission(r);
  if (r.chance(0.35)) {
    const ratio = Object.fromEntries(
      r.sample(['cpu', 'memory'], r.int(1, 2)).map((name) => [name, r.pick(['1', '2500m', '8', '20'])]),
    );
    const defaults = r.chance(0.5) ? { default: { cpu: '2', memory: '2Gi' } } : {};
    const item = r.chance(0.7) ? { type: 'Container', ...defaults } : { type: 'Pod' };
    return { ...input, hard: undefined, limits: [{ ...item, maxLimitRequestRatio: ratio }] };
  }
  const scoping = scopesOf(r);
  const avoids = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [OTHER_NAMESPACE] } };
  const podSpec = {
    ...(r.chance(0.3) ? { containers: [{ name: 'web' }] } : input.podSpec),
    priorityClassName: r.pick(['high', 'low', undefined]),
    affinity: r.chance(0.4) ? avoids : undefined,
  };
  // A quota for BestEffort pods may only count them.
  const hard = (scoping.scopes?.[0] !== 'BestEffort' && input.hard) || { pods: '2' };
  return { replicas: input.replicas, podSpec, hard, ...scoping };
}
