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
  /** The workload whose controls opened the dialog, which gets the traffic until another is chosen. */
  app: string | undefined;
}

export function choicesFor(file: string, { choices, app }: Pick<ReadRequest, 'choices' | 'app'>): TrafficChoices {
  return choices.get(file) ?? (app === undefined ? {} : { pairings: [{ app }] });
}

export const readInput = (request: ReadRequest): ReadResult =>
  readScenario(request.files, request.current, (file) => choicesFor(file, request));
