import { replicasOf } from '../kube/defaults';
import { formatDuration, toSeconds } from '../kube/duration';
import type { Manifest } from '../kube/kinds';
import { appNameField, textMatching, unquoted, wholeSecondsField } from '../kube/schema/fields';
import { LIMITS, MOST_PROBLEMS } from '../kube/schema/limits';
import { isFields, type Fields } from '../kube/schema/plain-data';
import { malformed, overLimit, within, type Checked, type Path, type Problem } from '../kube/schema/problem';
import { checkAgainst, IGNORED } from '../kube/schema/prune';
import { ruled } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';
import type { Action } from './actions';
import { appSpecSchema, backendSpecSchema } from './app-spec';
import { autopilotProblemsOf } from './autopilot-actions';
import { findCallProblems } from './call-rules';
import { checkChangeNaming } from './check-change';
import { clusterSpecSchema } from './cluster-spec';
import { expectationField, writeExpectation } from './expectation';
import { challengeSchema } from './lesson/challenge';
import { lessonSchema } from './lesson/lesson';
import { findTeachingProblems } from './lesson/within-run';
import { measuredField, writeMeasured } from './measured/field';
import { EMPTY_SCENARIO, type Scenario } from './scenario';
import { parseStartTime } from './start-time';

export const SCENARIO_API_VERSION = 'scalescope/v1';

/** What the Scenario document holds. The timeline is in the order written. */
export type Settings = Omit<Scenario, 'manifests'>;

const secondsField = wholeSecondsField.transform(toSeconds);

function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return ruled(z.array(item), (items, report) => {
    if (items.length > LIMITS.listItems) report(overLimit('listItems'));
  });
}

export const documentSchema = z.strictObject({
  apiVersion: z.literal(SCENARIO_API_VERSION),
  kind: z.literal('Scenario'),
  metadata: z
    .object({ name: unquoted(z.string()).optional() })
    .catchall(IGNORED)
    .optional(),
  spec: z
    .strictObject({
      /** Decides noise and every tie-break. By default 1. */
      seed: z.int(),
      /** How long the scenario runs. By default `1h`. */
      duration: secondsField,
      /**
       * How long the apps have run before 0:00, which a VPA has learned from. By default `0s`, and at most 30 days
       * count.
       */
      history: secondsField,
      /**
       * The date and time at 0:00, which cron schedules and `daily` loads follow. By default `2026-01-05T00:00:00Z`.
       */
      startTime: textMatching((text) => parseStartTime(text) !== null, 'timestamp'),
      /** Without `nodePools` it has `default-pool`: two `e2-standard-4`, autoscaled from 1 to 10. */
      cluster: clusterSpecSchema,
      /** How each workload behaves, by its name. A workload without an entry gets an assumed one. */
      apps: z.record(appNameField, appSpecSchema),
      /** What the apps call outside the cluster, by name. */
      backends: z.record(appNameField, backendSpecSchema),
      /** The actions. */
      timeline: listOf(z.unknown()),
      /** Claims that `scalescope run` checks. */
      expect: listOf(expectationField),
      /** Series of a real cluster, which the charts draw dotted: `replicas/web: [[0s, 3], [5m, 4]]`. */
      measured: measuredField,
      /** Steps to follow. */
      lesson: lessonSchema,
      /** A goal to meet, in place of a lesson. */
      challenge: challengeSchema,
    })
    .partial()
    .optional(),
});

export const timingSchema = z.strictObject({
  at: secondsField,
  by: z.literal('user').optional(),
  imported: z.literal(true).optional(),
});

function checkAction(raw: unknown, named: Path[]): Checked<Action> {
  if (!isFields(raw)) return { ok: false, problems: [{ ...malformed(raw, 'fields'), path: [] }] };
  const { at, by, ...rest } = raw;
  const change = checkChangeNaming(rest, named);
  if (!change.ok) return change;
  const timing = checkAgainst(timingSchema, { at, by });
  return timing.ok ? { ok: true, value: { ...timing.value, ...change.value } } : timing;
}

function checkTimeline(entries: unknown[], named: Path[]): Checked<Action[]> {
  const actions: Action[] = [];
  const problems: Problem[] = [];
  for (const [index, entry] of entries.entries()) {
    const inAction: Path[] = [];
    const action = checkAction(entry, inAction);
    if (action.ok) actions.push(action.value);
    else if (problems.push(...within(['spec', 'timeline', index], action.problems)) >= MOST_PROBLEMS) break;
    for (const path of inAction) named.push(['spec', 'timeline', index, ...path]);
  }
  return problems.length > 0 ? { ok: false, problems } : { ok: true, value: actions };
}

export function checkScenarioDocument(raw: unknown, named: Path[] = []): Checked<Settings> {
  const document = checkAgainst(documentSchema, raw);
  if (!document.ok) return document;
  const { metadata, spec } = document.value;
  const timeline = checkTimeline(spec?.timeline ?? [], named);
  if (!timeline.ok) return timeline;
  const name = metadata?.name ?? EMPTY_SCENARIO.name;
  const value = { ...EMPTY_SCENARIO, name, ...spec, timeline: timeline.value };
  const problems = within(['spec'], [...findCallProblems(value), ...findTeachingProblems(value)]);
  for (const [index, action] of value.cluster.mode === 'autopilot' ? value.timeline.entries() : []) {
    if (problems.push(...within(['spec', 'timeline', index], autopilotProblemsOf(action))) >= MOST_PROBLEMS) break;
  }
  return problems.length > 0 ? { ok: false, problems } : { ok: true, value };
}

export function assembleScenario(settings: Settings, manifests: Manifest[]): Scenario {
  return { ...settings, timeline: settings.timeline.toSorted((a, b) => a.at - b.at), manifests };
}

/** The document that reads back as these settings. */
export function toScenarioDocument(settings: Settings): Fields {
  const { name, seed, duration, history, startTime, cluster, apps, timeline, expect, lesson, challenge } = settings;
  const timed = ({ at, ...rest }: { at: number }): Fields => ({ at: formatDuration(at), ...rest });
  const parts = {
    cluster,
    apps,
    backends: settings.backends ?? {},
    timeline: timeline.map(timed),
    expect: expect.map(writeExpectation),
    measured: writeMeasured(settings.measured),
  };
  const spec = {
    seed,
    duration: formatDuration(duration),
    ...(history > 0 && { history: formatDuration(history) }),
    ...(startTime && { startTime }),
    ...Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0)),
    ...(lesson && { lesson }),
    ...(challenge && { challenge }),
  };
  return { apiVersion: SCENARIO_API_VERSION, kind: 'Scenario', metadata: { name }, spec };
}

export function hasTooManyPods(manifests: Manifest[]): boolean {
  const podsOf = (manifest: Manifest): number => {
    if (manifest.kind === 'Job') return manifest.spec.parallelism ?? 1;
    if (manifest.kind === 'CronJob') return manifest.spec.jobTemplate.spec.parallelism ?? 1;
    return replicasOf(manifest) ?? 0;
  };
  return manifests.reduce((sum, manifest) => sum + podsOf(manifest), 0) > LIMITS.replicas;
}
