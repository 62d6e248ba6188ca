import type { Parameter } from '../../gke/parameters/parameter';
import { PARAMETERS, resolveRules, type ParameterName, type Rules } from '../../gke/rules';
import { isWorkload, podTemplateOf } from '../../kube/manifests';
import { ANNOTATION } from '../../kube/well-known';
import { DEFAULT_CLUSTER, withDefaultSettings } from '../../scenario/cluster-spec';
import type { Scenario } from '../../scenario/scenario';

/** A parameter whose value is assumed, and the alternative values to test. */
export interface Assumption {
  name: ParameterName;
  value: Rules[ParameterName];
  alternatives: Rules[ParameterName][];
}

function playsAPart(name: ParameterName, { cluster, manifests }: Scenario): boolean {
  const { autoProvisioning, profile } = withDefaultSettings(cluster);
  if (name.startsWith('nap') || name === 'poolCreationSeconds') return autoProvisioning;
  if (name.startsWith('caOptimized')) return profile === 'optimize-utilization';
  // No rate is assumed, so there is none to halve or double.
  if (name === 'spotPreemptionRate') return false;
  if (name === 'caAwaitsCompletion') {
    const annotations = manifests.filter(isWorkload).map((workload) => podTemplateOf(workload).metadata?.annotations);
    return annotations.some((each) => each?.[ANNOTATION.safeToEvict] === 'on-completion');
  }
  if (name.startsWith('systemPod')) return cluster.systemPods !== 'none';
  if (name.startsWith('vpa')) return manifests.some(({ kind }) => /^(Vertical|Multidim)/.test(kind));
  if (name !== 'externalMetricSeconds') return true;
  return manifests.some(
    (manifest) =>
      manifest.kind === 'ScaledObject' ||
      (manifest.kind === 'HorizontalPodAutoscaler' &&
        manifest.spec.metrics?.some(({ type }) => !type.endsWith('Resource'))),
  );
}

/** Half and twice a number, and every other setting of a switch or choice. */
function alternativesTo(value: Assumption['value'], parameter: Parameter): Assumption['alternatives'] {
  if (parameter.type === 'switch') return [!value];
  if (parameter.type === 'choice')
    return parameter.choices.filter((choice): choice is Extract<typeof value, string> => choice !== value);
  const round = parameter.unit === 'ratio' ? (ratio: number): number => ratio : Math.round;
  return [Number(value) / 2, Number(value) * 2]
    .map((other) => Math.min(parameter.max, Math.max(parameter.min, round(other))))
    .filter((other) => other !== value);
}

const isParameterName = (name: string): name is ParameterName => Object.hasOwn(PARAMETERS, name);

/** A parameter that the scenario sets is the user's own figure, and no longer an assumption. */
export function assumptionsOf(scenario: Scenario): Assumption[] {
  const { rules = DEFAULT_CLUSTER.rules, parameters = {} } = scenario.cluster;
  const values = resolveRules(rules);
  return Object.keys(PARAMETERS)
    .filter(isParameterName)
    .filter((name) => PARAMETERS[name].basis === 'assumed' && !(name in parameters) && playsAPart(name, scenario))
    .map((name) => ({ name, value: values[name], alternatives: alternativesTo(values[name], PARAMETERS[name]) }));
}
