import { API_VERSIONS, isSimulatedKind, KINDS, OLD_APPS } from '../../kube/kinds';
import { fieldsAt, type Fields } from '../../kube/schema/plain-data';
import type { Checked } from '../../kube/schema/problem';
import { hpaFromV2beta1 } from './hpa-versions';

// Rewrites manifests for older clusters into their current form.

export function isRetired({ kind, apiVersion }: Fields): boolean {
  return isSimulatedKind(kind) && (KINDS[kind].retired?.some((version) => version === apiVersion) ?? false);
}

/** Whether an HPA's target is a workload that is named without today's API group. */
export function hasOutdatedTarget(object: Fields): boolean {
  const { apiVersion, kind } = fieldsAt(object, 'spec', 'scaleTargetRef');
  if (object.kind !== 'HorizontalPodAutoscaler' || (kind !== 'Deployment' && kind !== 'StatefulSet')) return false;
  return !apiVersion || ['v1', ...OLD_APPS].some((version) => version === apiVersion);
}

function withCurrentTarget(object: Fields): Fields {
  if (!hasOutdatedTarget(object)) return object;
  const scaleTargetRef = { ...fieldsAt(object, 'spec', 'scaleTargetRef'), apiVersion: API_VERSIONS.Deployment };
  return { ...object, spec: { ...fieldsAt(object, 'spec'), scaleTargetRef } };
}

/** These versions took the selector from the pods' labels, and had two fields that are gone. */
function specFromOldApps(spec: Fields): Fields {
  const selector = spec.selector ?? { matchLabels: fieldsAt(spec, 'template', 'metadata').labels };
  return { ...spec, selector, rollbackTo: undefined, templateGeneration: undefined };
}

/** In policy/v1beta1 an empty selector matched no pod; now it matches all. */
function specFromOldBudget(spec: Fields): Fields {
  return Object.keys(fieldsAt(spec, 'selector')).length === 0 ? { ...spec, selector: undefined } : spec;
}

/** A cluster would add random letters to the prefix. */
function withGeneratedName(object: Fields): Fields {
  const metadata = fieldsAt(object, 'metadata');
  if (metadata.name || typeof metadata.generateName !== 'string') return object;
  return { ...object, metadata: { ...metadata, name: metadata.generateName.replace(/-$/, '') } };
}

export function upgrade(raw: Fields): Checked<Fields> {
  const object = withGeneratedName(withCurrentTarget(raw));
  if (!isRetired(object) || !isSimulatedKind(object.kind)) return { ok: true, value: object };
  if (object.apiVersion === 'autoscaling/v2beta1') return hpaFromV2beta1(object);
  const value: Fields = { ...object, apiVersion: API_VERSIONS[object.kind] };
  if (KINDS[object.kind].retired === OLD_APPS) value.spec = specFromOldApps(fieldsAt(object, 'spec'));
  if (object.kind === 'PodDisruptionBudget') value.spec = specFromOldBudget(fieldsAt(object, 'spec'));
  return { ok: true, value };
}
