import type { FitOutcome } from '../../../analysis/fit/fit-files';
import type { Scenario } from '../../../scenario/scenario';

export interface StepProps {
  /** The fitted replay if there is one, and otherwise the sample or the open scenario. */
  scenario: Scenario;
  /** Null until the present files have been read and fitted. */
  outcome: FitOutcome | null;
}
