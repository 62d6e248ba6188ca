import { readFileSync } from 'node:fs';
import { readScenario, type ReadResult, type Severity } from '../../src/scenario/read';
import { english } from '../../src/text/catalog';
import { describeNote } from '../../src/text/explain/input';

export const fixture = (path: string): string =>
  readFileSync(new URL(`../../fixtures/${path}`, import.meta.url), 'utf8');

export interface Reading extends ReadResult {
  /** The report's lines of one severity. */
  said: (severity: Severity) => string[];
}

export function read(...texts: string[]): Reading {
  const result = readScenario([{ name: 'f', text: texts.join('\n---\n') }]);
  const said = (severity: Severity): string[] =>
    result.notes.filter((note) => note.severity === severity).map((note) => describeNote(note, english));
  return { ...result, said };
}

/** One line each, so that a line number identifies the document that a note is about. */
export const scenarioYaml = (spec: string): string => `{ apiVersion: scalescope/v1, kind: Scenario, spec: ${spec} }`;

export function deploymentYaml(name = 'web', container = 'resources: { requests: { cpu: 100m } }', pod = ''): string {
  const labels = `{ app: ${name} }`;
  const template = `{ metadata: { labels: ${labels} }, spec: { containers: [{ name: app, image: app, ${container} }], ${pod} } }`;
  return `{ apiVersion: apps/v1, kind: Deployment, metadata: { name: ${name} }, spec: { selector: { matchLabels: ${labels} }, template: ${template} } }`;
}

export const hpaYaml = (name = 'web'): string =>
  `{ apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: { name: ${name} }, spec: { maxReplicas: 9, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web } } }`;
