import { API_VERSIONS, isSimulatedKind, type Manifest } from '../../kube/kinds';
import { isFields } from '../../kube/schema/plain-data';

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
    apiVersion: target.apiVersion || (isSimulatedKind(target.kind) ? API_VERSIONS[target.kind] : 'apps/v1'),
  });
  if (manifest.kind === 'VerticalPodAutoscaler') {
    return { ...manifest, spec: { ...manifest.spec, targetRef: versioned(manifest.spec.targetRef) } };
  }
  if (manifest.kind !== 'MultidimPodAutoscaler') return manifest;
  return { ...manifest, spec: { ...manifest.spec, scaleTargetRef: versioned(manifest.spec.scaleTargetRef) } };
}

/** The manifest as a real API server needs it. */
export const applicable = (manifest: Manifest): Manifest =>
  withFractionsQuoted(withTargetVersion(manifest)) as Manifest;
