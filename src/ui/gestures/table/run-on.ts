import { Pin } from 'lucide-react';
import { nodeShape } from '../../../gke/node-shape';
import { resolveRules } from '../../../gke/rules';
import { podTemplateOf, type WorkloadManifest } from '../../../kube/manifests';
import { requiredNodeTerms } from '../../../kube/node-affinity';
import type { NodeSelectorTerm } from '../../../kube/objects/placement';
import { meetsRequirement, type Labels } from '../../../kube/selectors';
import { formatTaint, tolerationFor, untolerated } from '../../../kube/taints';
import { LABEL } from '../../../kube/well-known';
import { patchPodSpec } from '../../../scenario/pod-patch';
import { findWorkload } from '../../inspector/controls/lookups';
import type { Context, Entry } from './entry';

type Requirement = NonNullable<NodeSelectorTerm['matchExpressions']>[number];

/** Kubernetes refuses to change the node rules of a Job or a bare pod. */
export const canMove = ({ kind }: WorkloadManifest): boolean => kind !== 'Job' && kind !== 'Pod';

/** The rules that these nodes meet stay, so that a pin to a zone survives. Those that name pools or nodes go. */
function termsFor(
  pool: string,
  terms: NodeSelectorTerm[],
  nodes: Labels[],
): { terms: NodeSelectorTerm[]; dropped: string[] } {
  const pin: Requirement = { key: LABEL.nodePool, operator: 'In', values: [pool] };
  const isMet = (rules: Requirement[]): boolean =>
    nodes.some((labels) => rules.every((rule) => meetsRequirement(rule, labels)));
  const lists = terms.map(({ matchExpressions = [] }) => matchExpressions.filter(({ key }) => key !== LABEL.nodePool));
  const fields = terms.flatMap(({ matchFields = [] }) => matchFields.map(({ key }) => key));
  const met = lists.filter(isMet);
  if (met.length > 0) return { terms: met.map((rules) => ({ matchExpressions: [...rules, pin] })), dropped: fields };
  const [first = []] = lists;
  const kept = first.reduce<Requirement[]>((rules, rule) => (isMet([...rules, rule]) ? [...rules, rule] : rules), []);
  const dropped = first.filter((rule) => !kept.includes(rule)).map(({ key }) => key);
  return { terms: [{ matchExpressions: [...kept, pin] }], dropped: [...dropped, ...fields] };
}

/** One patch that requires the pool, tolerates its taints, and drops the node rules that would keep the app off it. */
export function runOn(app: string, name: string, { config, shows, t, words }: Context): Entry | undefined {
  const workload = findWorkload(config, app);
  const pool = config.pools.find((each) => each.name === name);
  if (!workload || !pool || !canMove(workload) || !shows('placement') || config.settings.mode === 'autopilot')
    return undefined;
  const { spec } = podTemplateOf(workload);
  const rules = resolveRules(config.settings.rules, config.settings.parameters);
  const shapes = pool.zones.map((zone) => nodeShape(pool, zone, rules));
  const nodes = shapes.map(({ labels }) => labels);
  const taints = untolerated(shapes[0]?.taints ?? [], spec.tolerations);
  const { terms, dropped } = termsFor(name, requiredNodeTerms(spec) ?? [], nodes);
  const unmet = Object.entries(spec.nodeSelector ?? {})
    .filter(([key, value]) => !nodes.some((labels) => labels[key] === value))
    .map(([key]) => key);
  const change = patchPodSpec(
    { kind: workload.kind, app },
    {
      affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: terms } } },
      ...(unmet.length > 0 && { nodeSelector: Object.fromEntries(unmet.map((key) => [key, null])) }),
      ...(taints.length > 0 && { tolerations: [...(spec.tolerations ?? []), ...taints.map(tolerationFor)] }),
    },
  );
  const lost = [...new Set([...dropped, ...unmet])].filter((key) => key !== LABEL.nodePool);
  const { effects } = words;
  const notes = [
    workload.kind === 'CronJob' && effects.nextRun,
    taints.length > 0 && effects.tolerates(taints.map(formatTaint)),
    lost.length > 0 && effects.dropsRules(lost),
  ].filter((note) => note !== false);
  return {
    id: name,
    label: name,
    icon: Pin,
    says: effects.joined(notes) || undefined,
    changes: [change],
    done: t.common.asSentence(words.runOn(app, name)),
  };
}
