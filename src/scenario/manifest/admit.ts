import { API_VERSIONS, isSimulatedKind, KIND_NAMES, MANIFEST_SCHEMAS, type Manifest } from '../../kube/kinds';
import { isWorkload, podTemplateOf } from '../../kube/manifests';
import type { Container } from '../../kube/objects/pod';
import { MOST_PROBLEMS } from '../../kube/schema/limits';
import { isFields } from '../../kube/schema/plain-data';
import { malformed, REQUIRED, unknownValue, type Checked, type Path, type Problem } from '../../kube/schema/problem';
import { checkAgainst } from '../../kube/schema/prune';
import { podSpecPath } from '../pod-patch';
import { withClaimDefaults } from './claim-defaults';
import { hpaFromV1 } from './hpa-versions';
import { isRetired, upgrade } from './upgrade';

const refuse = (problem: Problem): Checked<never> => ({ ok: false, problems: [problem] });

export function containersOf(manifest: Manifest): { container: Container; path: Path }[] {
  if (!isWorkload(manifest)) return [];
  const { spec } = podTemplateOf(manifest);
  return (['containers', 'initContainers'] as const).flatMap((list) =>
    (spec[list] ?? []).map((container, index) => ({ container, path: [...podSpecPath(manifest.kind), list, index] })),
  );
}

function checkServed(raw: unknown, named: Path[]): Checked<Manifest> {
  if (!isFields(raw)) return refuse({ ...malformed(raw, 'fields'), path: [] });
  const { kind, apiVersion } = raw;
  if (!isSimulatedKind(kind)) return refuse({ ...(kind ? unknownValue(kind, KIND_NAMES) : REQUIRED), path: ['kind'] });
  if (isRetired(raw)) {
    const values = { found: String(apiVersion), current: API_VERSIONS[kind] };
    return refuse({ code: 'not-served', values, path: ['apiVersion'] });
  }
  if (kind !== 'HorizontalPodAutoscaler' || apiVersion !== 'autoscaling/v1') {
    return checkAgainst(MANIFEST_SCHEMAS[kind], raw, named);
  }
  const converted = hpaFromV1(raw);
  return converted.ok ? checkAgainst(MANIFEST_SCHEMAS[kind], converted.value, named) : converted;
}

/**
 * The verdict of a current API server, and the simulated fields of what it accepts. The paths of fields that matter
 * but are not simulated are added to `named`.
 */
export function admit(raw: unknown, named: Path[] = []): Checked<Manifest> {
  const result = checkServed(raw, named);
  if (!result.ok) return result;
  const problems = containersOf(result.value)
    .filter(({ container }) => !container.image)
    .slice(0, MOST_PROBLEMS)
    .map(({ path }) => ({ ...REQUIRED, path: [...path, 'image'] }));
  return problems.length > 0 ? { ok: false, problems } : result;
}

/** For what forms and actions make: old versions are upgraded, claims are completed, and a missing image is named after its container. */
export function admitLeniently(raw: unknown, named: Path[] = []): Checked<Manifest> {
  const upgraded: Checked<unknown> = isFields(raw) ? upgrade(withClaimDefaults(raw).object) : { ok: true, value: raw };
  const result = upgraded.ok ? checkServed(upgraded.value, named) : upgraded;
  if (!result.ok) return result;
  const imageless = containersOf(result.value).filter(({ container }) => !container.image);
  for (const { container } of imageless) container.image = container.name;
  // Checking again puts the new field in its usual place, so equal manifests are equal as JSON too.
  return imageless.length > 0 ? checkServed(result.value, []) : result;
}
