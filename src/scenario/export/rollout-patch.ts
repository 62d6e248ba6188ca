import type { RolloutSpec } from '../../kube/objects/rollout';
import { fieldsAt, fieldsListed, isSame, type Fields } from '../../kube/schema/plain-data';
import { listOperations, type Operation } from './json-patch';
import { strategicPatch } from './strategic-patch';

// A Rollout is a custom resource, so a merge patch would replace its lists, with all in them that was not imported.

const NAMED_LISTS = ['containers', 'initContainers', 'volumes'];

const podSpecOf = (rollout: Fields): Fields => fieldsAt(rollout, 'spec', 'template', 'spec');

/** Services, routers and analyses are not imported, so a change that involves them cannot be written. */
export function needsUnimportedFields({ strategy: before }: RolloutSpec, { strategy: after }: RolloutSpec): boolean {
  const outline = (strategy: RolloutSpec['strategy']): boolean[] => [
    !strategy?.blueGreen,
    !strategy?.canary?.trafficRouting,
  ];
  const steps = before?.canary?.steps;
  const losesSteps = !isSame(steps, after?.canary?.steps) && steps?.some((step) => Object.keys(step).length === 0);
  return losesSteps === true || !isSame(outline(before), outline(after));
}

export function rolloutPatches(from: Fields, to: Fields): { operations: Operation[]; patch: Fields | undefined } {
  const [before, after] = [podSpecOf(from), podSpecOf(to)];
  const operations = NAMED_LISTS.flatMap((list) =>
    listOperations(`/spec/template/spec/${list}`, 'name', fieldsListed(before[list]), fieldsListed(after[list])),
  );
  const rest = structuredClone(to);
  for (const list of NAMED_LISTS) podSpecOf(rest)[list] = before[list];
  const patch = strategicPatch(from, rest);
  // Only a strategic patch needs a directive to replace this list.
  const changed = podSpecOf(patch ?? {});
  if (changed.topologySpreadConstraints) changed.topologySpreadConstraints = after.topologySpreadConstraints;
  return { operations, patch };
}
