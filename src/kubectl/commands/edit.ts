import { manifestKey, qualifiedName, type Manifest } from '../../kube/manifests';
import type { Change } from '../../scenario/actions';
import { applyMergePatch } from '../../scenario/merge-patch';
import type { Fields } from '../../scenario/plain-data';
import { checkChange, checkManifest, type Problem } from '../../scenario/validate';
import { describeProblem } from '../../text/explain/input';
import { fail } from '../error';
import { referenceTo, type Item } from '../resources/resource';
import type { Call, Reply } from './command';

// What the commands that change things have in common.

function refuse({ t }: Call, problems: readonly Problem[]): never {
  return fail(problems.map((problem) => `error: ${describeProblem(problem, t)}`).join('\n'));
}

function checked(call: Call, change: Change): Change {
  const result = checkChange(change);
  if (result.ok) return result.value;
  // A path begins with the kind of action, which the user never typed.
  const problems = result.problems.map((problem) => ({ ...problem, path: problem.path.slice(1) }));
  return refuse(call, problems);
}

/** `deployment.apps/web scaled`, with the changes checked as those of a scenario file are. */
export function report(
  call: Call,
  { resource, name }: Pick<Item, 'resource' | 'name'>,
  outcome: string,
  ...changes: Change[]
): Reply {
  return {
    text: `${referenceTo(resource, name)} ${outcome}`,
    changes: changes.map((change) => checked(call, change)),
  };
}

/** The manifest that the object was made from. System pods and what other objects generate have none. */
export function manifestOf({ world, t }: Call, item: Item): Manifest {
  const manifest = world.manifests.get(manifestKey(item.resource.kind, item));
  return manifest ?? fail(t.kubectl.errors.managed(referenceTo(item.resource, item.name)));
}

/** Refuses a patch whose result a cluster would refuse. */
export function patchChange(call: Call, item: Item, patch: Fields): Change {
  const manifest = manifestOf(call, item);
  const patched = checkManifest(applyMergePatch(manifest, patch));
  if (!patched.ok) refuse(call, patched.problems);
  return { patch: { kind: manifest.kind, name: qualifiedName(item), patch } };
}
