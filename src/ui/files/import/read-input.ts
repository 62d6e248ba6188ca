import type { UsageChoices } from '../../../scenario/cluster-import/usage-choices';
import type { InputFile } from '../../../scenario/import/documents';
import { readScenario, type ReadResult } from '../../../scenario/read';
import type { Scenario } from '../../../scenario/scenario';
import type { TrafficChoices } from '../../../scenario/traffic-csv/choices';

/** Plain data, so that it can be sent to a worker. */
export interface ReadRequest {
  files: InputFile[];
  current: Scenario | undefined;
  /** By file. */
  choices: ReadonlyMap<string, TrafficChoices>;
  usageChoices: UsageChoices;
  /** The workload whose controls opened the dialog. It is the default target for traffic. */
  app: string | undefined;
}

export function choicesFor(file: string, { choices, app }: Pick<ReadRequest, 'choices' | 'app'>): TrafficChoices {
  return choices.get(file) ?? (app === undefined ? {} : { pairings: [{ app }] });
}

/** Answers are kept when the input changes. Those that no longer apply are ignored. */
export function readInput(request: ReadRequest): ReadResult {
  const read = (usageChoices: UsageChoices): ReadResult =>
    readScenario(request.files, request.current, (file) => choicesFor(file, request), {
      ...usageChoices,
      acceptsCalls: 'imported',
    });
  const result = read(request.usageChoices);
  const { moments = [], containers = [] } = request.usageChoices;
  const offered = result.usage?.containers ?? [];
  const kept = {
    calls: request.usageChoices.calls,
    moments: result.usage?.varying.length ? moments : [],
    containers: containers.filter(({ app, value }) =>
      offered.some((each) => each.app === app && each.names.includes(value)),
    ),
  };
  return kept.moments.length + kept.containers.length < moments.length + containers.length ? read(kept) : result;
}
