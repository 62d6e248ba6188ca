import { readFileSync } from 'node:fs';
import { dump } from 'js-yaml';
import type { Pod, World } from '../../src/engine/cluster/world';
import type { Subject } from '../../src/engine/history/decision';
import { advance, startRun } from '../../src/engine/simulation';
import { inspect } from '../../src/engine/views/inspect';
import { presentValues, seriesOf } from '../../src/engine/views/sample';
import { toSeconds, type Duration } from '../../src/kube/duration';
import type { Change } from '../../src/scenario/actions';
import { readScenario } from '../../src/scenario/read';
import type { Scenario } from '../../src/scenario/scenario';
import { english } from '../../src/text/catalog';
import { explanationText } from '../../src/text/explain/explain';
import { describeNote } from '../../src/text/explain/input';

/** Reads it as a user's file is read. Anything refused fails the test. */
export function parseScenario(text: string): Scenario {
  const { scenario, notes } = readScenario([{ name: 'test.yaml', text }]);
  const refused = notes.filter(({ severity }) => severity === 'refused').map((note) => describeNote(note, english));
  if (!scenario || refused.length > 0) throw new Error(refused.join('\n') || 'Nothing to run');
  return scenario;
}

/** `spec` is that of the Scenario document. */
export function buildScenario(spec: object, ...manifests: object[]): Scenario {
  const document = { apiVersion: 'scalescope/v1', kind: 'Scenario', metadata: { name: 'test' }, spec };
  return parseScenario([document, ...manifests].map((each) => dump(each, { skipInvalid: true })).join('---\n'));
}

/** From src/library, such as `cases/f01-memory-holds`. */
export function libraryScenario(path: string): Scenario {
  return parseScenario(readFileSync(new URL(`../../src/library/${path}.yaml`, import.meta.url), 'utf8'));
}

/** A whole run, driven as a user would drive it. */
export class Run {
  readonly world: World;
  readonly scenario: Scenario;

  constructor(scenario: Scenario) {
    this.scenario = { ...scenario, timeline: [...scenario.timeline] };
    this.world = startRun(this.scenario, Infinity);
  }

  to(time: Duration): this {
    advance(this.world, this.scenario.timeline, toSeconds(time));
    return this;
  }

  act(...changes: Change[]): this {
    const { time, nextAction } = this.world;
    this.scenario.timeline.splice(nextAction, 0, ...changes.map((change) => ({ at: time, ...change })));
    return this.to(time);
  }

  /** A series' value at this moment. */
  value(series: string): number | null | undefined {
    return presentValues(this.world).get(series);
  }

  series(name: string): (number | null)[] {
    return seriesOf(this.world)[name] ?? [];
  }

  /** Each new value of a series, with the time of the first sample that shows it. */
  changes(name: string): { time: number; value: number | null }[] {
    const { time, [name]: values = [] } = seriesOf(this.world);
    return values.flatMap((value, index) => (value === values[index - 1] ? [] : [{ time: time[index] ?? 0, value }]));
  }

  /** What the Why panel says of the subject, each finding with its real reason. */
  why(kind: Subject['kind'], name = ''): string {
    return inspect(this.world, { kind, name })
      .findings.map((finding) => `[${finding.reason}] ${explanationText(finding, english)}`)
      .join('\n');
  }

  /** The feed, a line for each decision. */
  feed(): string {
    return this.world.history.decisions
      .map((each) => `${each.time} ${each.controller} [${each.reason}] ${explanationText(each, english)}`)
      .join('\n');
  }

  pods(app: string): Pod[] {
    return [...(this.world.workloads.get(app)?.pods ?? [])];
  }
}
