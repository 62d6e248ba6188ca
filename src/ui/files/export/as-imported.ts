import type { Manifest } from '../../../kube/kinds';
import { isWorkload, keyOfManifest } from '../../../kube/manifests';
import { isSame } from '../../../kube/schema/plain-data';
import { importsOf, originOf, withEdit } from '../../../kubectl/export-origin';
import type { Scenario } from '../../../scenario/scenario';
import { usePlayground } from '../../state/store';

const broughtIn = ({ manifests, timeline }: Scenario): Manifest[] => [...manifests, ...importsOf(timeline)];

/**
 * Editing the scenario's text overwrites what was imported, so the origin is kept unless another cluster replaces it.
 */
export function originAfterEdit(edited: Scenario): Scenario | null {
  const state = usePlayground.getState();
  const [old, next] = [broughtIn(state.scenario), broughtIn(edited)];
  if (isSame([state.scenario.cluster, old], [edited.cluster, next])) return state.origin;
  const kept = new Set(next.filter(isWorkload).map(keyOfManifest));
  const isReplaced = old.some(isWorkload) && !old.some((manifest) => kept.has(keyOfManifest(manifest)));
  return isReplaced ? null : withEdit(originOf(state, next), edited);
}
