import { create } from 'zustand';
import { METRICS, type Metric } from '../../../scenario/measured/metrics';
import type { MeasurementFile } from '../../../scenario/measured/read-measurements';
import type { Scenario } from '../../../scenario/scenario';
import { FLOW_STEP_KEY } from '../../state/cluster-flow';
import { readText, TAB_AREA } from '../../state/storage';

interface Flow {
  step: string;
  files: MeasurementFile[];
  /** While the sample stands in for the open scenario: its workloads, and the files that it displaced. */
  sample: { scenario: Scenario; ownFiles: MeasurementFile[] } | null;
}

/** Outlives the dialog, so that closing it loses nothing. */
export const useFlow = create<Flow>(() => ({
  step: readText(TAB_AREA, FLOW_STEP_KEY) ?? 'measure',
  files: [],
  sample: null,
}));

export const goToStep = (step: string): void => useFlow.setState({ step });

export function setFile(metric: Metric, file: MeasurementFile | null): void {
  useFlow.setState(({ files }) => ({
    files: [...files.filter((each) => each.metric !== metric), ...(file ? [file] : [])],
  }));
}

export async function loadSample(): Promise<void> {
  const [{ SAMPLE }, { readScenario }] = await Promise.all([
    import('../../../library/sample-measurements'),
    import('../../../scenario/read'),
  ]);
  const { scenario } = readScenario([{ name: 'shop.yaml', text: SAMPLE.scenario }]);
  const files = METRICS.map((metric) => ({ metric, name: `${metric}.csv`, text: SAMPLE[metric], choices: {} }));
  if (scenario)
    useFlow.setState((flow) => ({ files, sample: { scenario, ownFiles: flow.sample?.ownFiles ?? flow.files } }));
}

export const leaveSample = (): void =>
  useFlow.setState(({ sample }) => ({ files: sample?.ownFiles ?? [], sample: null }));
