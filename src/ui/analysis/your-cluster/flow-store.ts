import { create } from 'zustand';
import { METRICS, type Metric } from '../../../scenario/measured/metrics';
import type { MeasurementFile } from '../../../scenario/measured/read-measurements';
import type { Scenario } from '../../../scenario/scenario';
import { FLOW_STEP_KEY } from '../../state/cluster-flow';
import { logError } from '../../state/errors';
import { readText, TAB_AREA, writeText } from '../../state/storage';
import { keepFiles, keptFiles } from './kept-files';

const SAMPLE_KEY = 'scalescope.measurements-sample';

interface Flow {
  step: string;
  files: MeasurementFile[];
  /** While the sample stands in for the open scenario: its workloads, and the files that it displaced. */
  sample: { scenario: Scenario; ownFiles: MeasurementFile[] } | null;
  /** The sample was in use before a reload, and is not back yet. */
  awaitsSample: boolean;
  /** A reload will bring the user's files back. */
  areFilesKept: boolean;
}

/** Outlives the dialog, and a reload, so that neither loses anything. */
export const useFlow = create<Flow>(() => ({
  step: readText(TAB_AREA, FLOW_STEP_KEY) ?? 'measure',
  files: keptFiles(),
  sample: null,
  awaitsSample: readText(TAB_AREA, SAMPLE_KEY) !== null,
  areFilesKept: true,
}));

const ownFilesOf = ({ sample, files }: Flow): MeasurementFile[] => sample?.ownFiles ?? files;

useFlow.subscribe((flow, before) => {
  writeText(TAB_AREA, SAMPLE_KEY, flow.sample || flow.awaitsSample ? 'in use' : null);
  if (ownFilesOf(flow) !== ownFilesOf(before)) useFlow.setState({ areFilesKept: keepFiles(ownFilesOf(flow)) });
});

export const goToStep = (step: string): void => useFlow.setState({ step });

export function setFile(metric: Metric, file: MeasurementFile | null): void {
  useFlow.setState(({ files }) => ({
    files: [...files.filter((each) => each.metric !== metric), ...(file ? [file] : [])],
  }));
}

export async function loadSample(isWanted = (): boolean => true): Promise<void> {
  const [{ SAMPLE }, { readScenario }] = await Promise.all([
    import('../../../library/sample-measurements'),
    import('../../../scenario/read'),
  ]);
  const { scenario } = readScenario([{ name: 'shop.yaml', text: SAMPLE.scenario }]);
  const files = METRICS.map((metric) => ({ metric, name: `${metric}.csv`, text: SAMPLE[metric], choices: {} }));
  if (scenario && isWanted()) useFlow.setState((flow) => ({ files, sample: { scenario, ownFiles: ownFilesOf(flow) } }));
}

if (useFlow.getState().awaitsSample)
  void loadSample(() => useFlow.getState().awaitsSample)
    .catch(logError)
    .finally(() => useFlow.setState({ awaitsSample: false }));

export const leaveSample = (): void =>
  useFlow.setState(({ sample }) => ({ files: sample?.ownFiles ?? [], sample: null }));

export const leaveMeasurements = (): void => useFlow.setState({ files: [], sample: null, awaitsSample: false });
