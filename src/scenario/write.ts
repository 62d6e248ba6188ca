import { dump } from 'js-yaml';
import type { Scenario } from './scenario';
import { toScenarioDocument } from './scenario-document';
import { checkManifest } from './validate';

/** From this depth on, a Scenario document is written in flow style: one line for each field of an action or app. */
const SCENARIO_FLOW_LEVEL = 4;

const toYaml = (document: unknown, flowLevel = -1): string =>
  dump(document, { flowLevel, flowBracketPadding: true, lineWidth: -1, noRefs: true, skipInvalid: true });

/** A Scenario document and its manifests, valid or not. */
export const writeDocuments = (documents: unknown[]): string =>
  documents.map((document, index) => toYaml(document, index === 0 ? SCENARIO_FLOW_LEVEL : -1)).join('---\n');

/** Multi-document YAML that reads back as the same scenario. */
export function writeScenario(scenario: Scenario): string {
  const manifests = scenario.manifests.map((manifest) => {
    const checked = checkManifest(manifest);
    return checked.ok ? checked.value : manifest;
  });
  return writeDocuments([toScenarioDocument(scenario), ...manifests]);
}
