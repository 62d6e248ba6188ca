import type { World } from '../engine/cluster/world';
import { formatDuration } from '../kube/duration';
import type { ImportNote } from '../scenario/read';
import type { CommandCatalog } from '../text/command-catalog';
import { describeNote } from '../text/explain/input';

// A name that matches nothing means that the run is not the intended one, so its checks must not pass.

/** An autoscaler's target may be of a kind that is not simulated, so it counts only if a workload has nearly its name. */
export const isMisspelling = (note: ImportNote): boolean =>
  note.code === 'unknown-name' || (note.code === 'missing-target' && note.values.suggestion !== null);

/** Pod and node names are not in the files, so only the run can show that an action matched none. */
export function missedTargets({ history }: World, t: CommandCatalog): string[] {
  return history.decisions.flatMap(({ time, evidence }) => {
    if (evidence.kind !== 'world.action-refused' || evidence.refusal.cause !== 'absent') return [];
    const { kind, name } = evidence.refusal;
    const isNamed = (kind === 'Pod' || kind === 'Node') && !name.endsWith('*');
    return isNamed ? [t.input.cli.missedTarget(formatDuration(time), kind, name)] : [];
  });
}

export const misspeltNames = (notes: ImportNote[], t: CommandCatalog): string[] =>
  notes.filter(isMisspelling).map((note) => describeNote(note, t));
