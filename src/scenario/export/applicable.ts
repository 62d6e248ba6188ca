import { dump } from 'js-yaml';
import type { Manifest } from '../../kube/manifests';
import { isFields, keysOfEither, ownField } from '../plain-data';

/** The only fractions in these objects are quantities, which a custom resource takes as strings or whole numbers. */
function withFractionsQuoted(value: unknown): unknown {
  if (typeof value === 'number') return Number.isInteger(value) ? value : String(value);
  if (Array.isArray(value)) return value.map(withFractionsQuoted);
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, withFractionsQuoted(field)]));
}

/** The simulation finds a target by its name alone, but the real controllers also need its API version. */
function withTargetVersion(manifest: Manifest): object {
  const versioned = (target: { kind: string; apiVersion?: string }): object => ({
    ...target,
    apiVersion: target.apiVersion || (target.kind.endsWith('Job') ? 'batch/v1' : 'apps/v1'),
  });
  if (manifest.kind === 'VerticalPodAutoscaler') {
    return { ...manifest, spec: { ...manifest.spec, targetRef: versioned(manifest.spec.targetRef) } };
  }
  if (manifest.kind !== 'MultidimPodAutoscaler') return manifest;
  return { ...manifest, spec: { ...manifest.spec, scaleTargetRef: versioned(manifest.spec.scaleTargetRef) } };
}

function nullingRemoved(before: unknown, after: unknown): unknown {
  if (after === undefined) return before === undefined ? undefined : null;
  if (!isFields(before) || !isFields(after)) return after;
  const keys = keysOfEither(after, before);
  return Object.fromEntries(keys.map((key) => [key, nullingRemoved(ownField(before, key), ownField(after, key))]));
}

/** `kubectl apply` keeps a field that is merely absent, unless an earlier apply had set it. A null removes it. */
export function withRemovals<M extends Manifest & { spec: object }>(before: Manifest | undefined, after: M): M {
  return before && 'spec' in before ? { ...after, spec: nullingRemoved(before.spec, after.spec) } : after;
}

/** Multi-document YAML for `kubectl apply`. */
export function toApplicableYaml(manifests: Manifest[]): string {
  const options = { lineWidth: -1, noRefs: true, skipInvalid: true };
  return manifests.map((manifest) => dump(withFractionsQuoted(withTargetVersion(manifest)), options)).join('---\n');
}
