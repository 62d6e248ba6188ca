import type { Manifest } from '../../../kube/kinds';
import type { Catalog } from '../../../text/catalog';
import { toPath, withValue, type At } from '../../kit/form/draft';
import { unitlessMemory } from '../../kit/form/memory-units';
import { refusedAt, type SubmitResult } from '../../kit/form/submit-result';
import { usePlayground } from '../../state/store';
import { buildManifest } from '../controls/manifest-changes';

const NO_CHANGE: SubmitResult = { ok: true, changes: [] };

/** Refuses a newly typed amount of memory that would be read as a few bytes. */
export function checkMemoryUnits(draft: unknown, initial: unknown, t: Catalog): SubmitResult | null {
  const [unitless] = unitlessMemory(draft, initial);
  return unitless ? refusedAt(unitless.path, t.controls.form.needsMemoryUnit(unitless.amount)) : null;
}

/** Sets one field of a manifest, checked as its form would check it. `undefined` removes the field. */
export function setField(existing: Manifest, at: At, value: unknown, t: Catalog): SubmitResult {
  const { config } = usePlayground.getState();
  if (!config) return NO_CHANGE;
  const draft = withValue(existing, toPath(at), value);
  return checkMemoryUnits(draft, existing, t) ?? buildManifest(draft, { config, existing }, t);
}
