import type { ConfigView } from '../../../engine/views/views';
import { API_VERSIONS, type Kind, type Manifest } from '../../../kube/kinds';
import { keyOfManifest, qualifiedName } from '../../../kube/manifests';
import type { Metadata } from '../../../kube/objects/metadata';
import type { Change } from '../../../scenario/actions';
import { checkManifest } from '../../../scenario/validate';
import type { Catalog } from '../../../text/catalog';
import { exactPatch, isEmpty } from '../../kit/form/diff';
import type { Path } from '../../kit/form/draft';
import { refused, refusedAt, type SubmitResult } from '../../kit/form/submit-result';
import { freeName } from './vocabulary';

export const removalOf = ({ kind, metadata }: Manifest): Change => ({
  delete: { kind, name: qualifiedName(metadata) },
});

/** A draft with a name that no other object of its kind has. */
export function newManifest(config: ConfigView, kind: Kind, { name, namespace }: Metadata, body: object): object {
  const taken = config.manifests.filter((other) => other.kind === kind && other.metadata.namespace === namespace);
  const metadata = {
    name: freeName(
      name,
      taken.map((other) => other.metadata.name),
    ),
    namespace,
  };
  return { apiVersion: API_VERSIONS[kind], kind, metadata, ...body };
}

interface Editing {
  config: ConfigView;
  /** Absent when adding one. */
  existing: Manifest | undefined;
  /** Where the manifest is in the form's draft. */
  at?: Path;
}

/** A new object is applied whole; an edit is a patch of what changed, wherever a patch can say it. */
export function buildManifest(draft: unknown, { config, existing, at = [] }: Editing, t: Catalog): SubmitResult {
  const checked = checkManifest(draft);
  if (!checked.ok) return refused(checked.problems, t, (path) => [...at, ...path]);
  const { kind, metadata } = checked.value;
  const name = qualifiedName(metadata);
  const key = keyOfManifest(checked.value);
  if (!existing && config.manifests.some((other) => keyOfManifest(other) === key)) {
    return refusedAt([...at, 'metadata', 'name'], t.controls.form.nameTaken(name));
  }
  const patch = existing && exactPatch(existing, checked.value);
  if (!patch) return { ok: true, changes: [{ apply: checked.value }] };
  return { ok: true, changes: isEmpty(patch) ? [] : [{ patch: { kind, name, patch } }] };
}
