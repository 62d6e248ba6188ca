import { originOf, withImport } from '../../../kubectl/export-origin';
import { isLibraryId } from '../../../library/ids';
import type { Scenario } from '../../../scenario/scenario';
import { withUserActions } from '../../../scenario/user-actions';
import { act, onceConfirmed, revise } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { importChanges, importRevision } from './import-changes';

/** Adds an import to the open run, and to its origin if it has one, as one step to undo. */
export function addToCluster(imported: Scenario): void {
  onceConfirmed(() => {
    const state = usePlayground.getState();
    const { scenario, time } = state;
    // Only its name says that an example's objects are in no real cluster, and the name may change.
    const origin = state.origin ?? (isLibraryId(scenario.name) ? originOf(state, state.config?.manifests ?? []) : null);
    const changes = importChanges(imported);
    const revision = importRevision(imported, scenario, time);
    if (!revision && !origin) return act(changes);
    const fields = revision ?? { timeline: withUserActions(scenario, changes, time) };
    return revise(fields, time, origin && withImport(origin, scenario, imported));
  });
}
