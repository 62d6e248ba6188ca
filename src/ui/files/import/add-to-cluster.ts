import { withImport } from '../../../kubectl/export-origin';
import type { Scenario } from '../../../scenario/scenario';
import { withUserActions } from '../../../scenario/user-actions';
import { act, onceConfirmed, revise } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { importChanges, importRevision } from './import-changes';

/** Adds an import to the open run, and to its origin if it has one, as one step to undo. */
export function addToCluster(imported: Scenario): void {
  onceConfirmed(() => {
    const { scenario, time, origin } = usePlayground.getState();
    const changes = importChanges(imported);
    const revision = importRevision(imported, scenario, time);
    if (!revision && !origin) return act(changes);
    const fields = revision ?? { timeline: withUserActions(scenario, changes, time) };
    return revise(fields, time, origin && withImport(origin, scenario, imported));
  });
}
