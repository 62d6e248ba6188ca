import { readScenario, type ImportNote } from '../../../scenario/read';
import type { Scenario } from '../../../scenario/scenario';

export interface Verdict {
  /** Null unless all of the text is valid. Otherwise a refused document would silently vanish from the run. */
  scenario: Scenario | null;
  notes: ImportNote[];
}

export function validateScenario(text: string): Verdict {
  const { scenario, hasScenarioDocument, notes } = readScenario([{ name: 'scenario.yaml', text }]);
  const isWhole = hasScenarioDocument && !notes.some(({ severity }) => severity === 'refused');
  return { scenario: isWhole ? scenario : null, notes };
}
