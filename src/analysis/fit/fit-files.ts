import { readMeasurements, type FileReading, type MeasurementFile } from '../../scenario/measured/read-measurements';
import type { Scenario } from '../../scenario/scenario';
import { withSettingsFromStart } from '../from-start';
import type { OnProgress } from '../watch';
import { fitScenario, type Fit } from './fit-scenario';

export interface FitOutcome {
  readings: FileReading[];
  /** Null if a file is refused, or if load or CPU is missing. */
  fit: Fit | null;
}

export function fitFiles(scenario: Scenario, files: MeasurementFile[], onProgress?: OnProgress): FitOutcome {
  const settled = withSettingsFromStart(scenario);
  // The faults and spikes that were tried in the playground did not happen on the measured cluster.
  const base = { ...settled, timeline: settled.timeline.filter(({ by }) => by !== 'user') };
  const { readings, measurements } = readMeasurements(files, base.manifests);
  return { readings, fit: measurements && fitScenario(base, measurements, onProgress) };
}
