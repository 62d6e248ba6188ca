import type { Manifest } from '../kube/kinds';
import type { Action } from './actions';
import type { AppSpec, BackendSpec } from './app-spec';
import type { ClusterSpec } from './cluster-spec';
import type { Expectation } from './expectation';
import type { Challenge } from './lesson/challenge';
import type { Lesson } from './lesson/lesson';

/** All that a run depends on, validated. Times at this level are whole seconds. */
export interface Scenario {
  name: string;
  seed: number;
  duration: number;
  /** How long the apps have been running before 0:00, which the VPA has learned from. */
  history: number;
  /** The date and time at 0:00, which cron schedules and daily loads follow. */
  startTime?: string;
  cluster: ClusterSpec;
  apps: Record<string, AppSpec>;
  backends?: Record<string, BackendSpec>;
  /** In time order, and in list order within a second. */
  timeline: Action[];
  expect: Expectation[];
  manifests: Manifest[];
  /** From a real cluster, by series name and in that series' unit. It does not change the run. */
  measured?: Record<string, [time: number, value: number][]>;
  /** At most one of the two. Neither changes the run. */
  lesson?: Lesson;
  challenge?: Challenge;
}

export const EMPTY_SCENARIO: Scenario = {
  name: 'untitled',
  seed: 1,
  duration: 3600,
  history: 0,
  cluster: {},
  apps: {},
  timeline: [],
  expect: [],
  manifests: [],
};

/** Rises whenever a released scenario would run differently; links carry it. */
export const ENGINE_VERSION = 2;
