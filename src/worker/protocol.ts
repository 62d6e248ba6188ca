import type { Decision, Subject } from '../engine/history/decision';
import type { SeriesTable } from '../engine/history/series';
import type { Inspection } from '../engine/views/inspect';
import type { ClusterView, ConfigView, PodView } from '../engine/views/views';
import type { PodDisk } from '../engine/volumes/report';
import type { Completion, KubectlResult } from '../kubectl/result';
import type { Language } from '../scenario/lesson/words';
import type { Action, Change } from '../scenario/actions';
import type { Challenge } from '../scenario/lesson/challenge';
import type { Check } from '../scenario/lesson/lesson';
import type { Attempt, ChallengeResult, CheckResult, StepResult } from '../scenario/lesson/results';
import type { Scenario } from '../scenario/scenario';
import type { Delay } from './delays';
import type { Effect } from './effects';
import type { NodeColumns } from './node-columns';
import type { PackedDelta, PackedSeries } from './packing';

/** Simulated seconds per second. */
export type Speed = number | 'max';

export type { Inspection };

/** A field marked optional is sent only when it has changed. */
export interface Frame {
  view: ClusterView;
  playing: boolean;
  /** The latest second simulated, which is ahead of `view.time` after a rewind. */
  horizon: number;
  /** The second that a long jump is heading for. */
  seekingTo: number | null;
  inspection: Inspection | null;
  /** After a rewind or a zoom, the charted series at the moment shown, which may lie far from their nearest point. */
  present: SeriesTable | null;
  config?: ConfigView;
  /** By pool. */
  nodeColumns?: ReadonlyMap<string, NodeColumns>;
  /** Up to the horizon, thinned to a few hundred points. Of many apps, or while time runs, only those that are charted. */
  series?: PackedSeries;
  /** Of the pools and the charted apps. */
  delays?: Delay[];
  /** Up to the horizon. */
  decisionDelta?: PackedDelta;
}

/** Sent between frames. It is applied with the next frame, before that frame's own parts. */
export interface Ahead {
  ahead: Pick<Frame, 'config' | 'decisionDelta'>;
}

export interface ActionResult {
  /** Null if the changes had no effect. */
  timeline: Action[] | null;
  /** One for each change that could not be carried out. */
  refused: Decision[];
}

/** How a wait for the next decision ended. If there was none, the run returns to where it was. */
export interface Wait {
  seconds: number;
  decided: boolean;
}

/** The worker, as the page calls it through Comlink. */
export interface EngineApi {
  /** The next frame is sent only after `onFrame` has resolved, so a slow page is never flooded. */
  connect(onFrame: (frame: Frame | Ahead) => Promise<void>, onFailure: (error: unknown) => void): void;
  /** Runs `scenario` to `time`. When only the timeline differs from the last one, earlier work is kept. */
  load(scenario: Scenario, time: number): void;
  /** Adds the changes at the moment shown, and drops the user's later actions. */
  act(changes: Change[]): ActionResult;
  /** What each change would do at the moment shown. */
  effects(changes: Change[]): Promise<(Effect | null)[]>;
  play(speed: Speed): void;
  /** Also ends a long jump where it is. */
  pause(): void;
  /** Makes playing stop at this second, as at the end of a lesson's step. */
  pauseAt(time: number | null): void;
  seek(time: number): void;
  /** Runs on to the next decision in which a controller acts, and pauses. Null if it is interrupted. */
  nextDecision(): Promise<Wait | null>;
  /** Returns to 0:00 and discards what was simulated ahead. */
  restart(): void;
  inspect(subject: Subject | null): void;
  /** Limits the series in frames to a range, for more detail in it. */
  zoom(range: [from: number, to: number] | null): void;
  /** Names the apps and backends whose series frames must hold. */
  chart(owners: string[]): void;
  /** Names the slots of a pool's zone whose nodes frames must hold. */
  watch(pool: string, zone: string, slots: number[]): void;
  find(text: string): Subject[];
  /** The current view with every node. Frames hold only the visible ones. */
  wholeView(): ClusterView;
  /** The first few thousand, oldest first. */
  podsOf(app: string): PodView[];
  disksOf(pod: string): PodDisk[];
  /** The scenario as a link, under this name. */
  link(name: string, origin: Scenario | null): string;
  /** A digest of the whole state at the moment shown; equal runs give equal digests. */
  runHash(): string;
  /** Every recorded point up to the horizon, where frames hold only a few hundred. */
  series(): SeriesTable;
  /** Answers a command at the moment shown. Its changes are returned for the page to `act` on. */
  kubectl(line: string, language?: Language): Promise<KubectlResult>;
  completeKubectl(line: string): Promise<Completion>;
  /** The cluster autoscaler's visibility log up to the moment shown, oldest first. */
  visibility(): object[];
  /** Runs a lesson's checks for a step between these seconds. Null unless `to` is the current time. */
  examine(checks: Check[], from: number, to: number): Promise<CheckResult[] | null>;
  /** How the displayed run differs from the lesson's own. Null unless `at` is the current time. */
  differencesFrom(intended: Scenario, at: number): Promise<CheckResult[] | null>;
  /** These use a separate run, and do not change the displayed one. */
  gradeChallenge(scenario: Scenario, challenge: Challenge): Promise<ChallengeResult>;
  gradeAttempt(scenario: Scenario, challenge: Challenge): Promise<Attempt>;
  withSetupInPlace(run: Scenario, solution: number[]): Promise<Scenario>;
  gradeLesson(scenario: Scenario): Promise<StepResult[]>;
  readSeries(scenario: Scenario, at: number, names: string[]): Promise<Map<string, number | null>>;
}
