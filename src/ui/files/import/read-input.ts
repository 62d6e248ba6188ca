import { isLibraryId } from '../../../library/ids';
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

/** A scenario is named after its first workload, and would take the title of an example with that id. */
function withOwnName(result: ReadResult, current: Scenario | undefined): ReadResult {
  const { scenario, hasScenarioDocument } = result;
  if (!scenario || hasScenarioDocument || scenario.name === current?.name || !isLibraryId(scenario.name)) return result;
  return { ...result, scenario: { ...scenario, name: `${scenario.name}-import` } };
}

/** Answers are kept when the input changes. Those that no longer apply are ignored. */
export function readInput(request: ReadRequest): ReadResult {
  const read = (usageChoices: UsageChoices): ReadResult =>
    withOwnName(
      readScenario(request.files, request.current, (file) => choicesFor(file, request), {
        ...usageChoices,
        acceptsCalls: 'imported',
      }),
      request.current,
    );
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
