import type { Manifest } from '../kube/manifests';
import type { Action } from './actions';
import type { AppSpec } from './app-spec';
import type { ClusterSpec } from './cluster-spec';

/** A claim about one series at one second. */
export interface Expectation {
  at: number;
  series: string;
  atLeast?: number;
  atMost?: number;
  equals?: number;
}

/** All that a run depends on, validated. Times at this level are whole seconds. */
export interface Scenario {
  name: string;
  seed: number;
  duration: number;
  /** How long the apps have been running before 0:00, which the VPA has learned from. */
  history: number;
  cluster: ClusterSpec;
  apps: Record<string, AppSpec>;
  /** In time order, and in list order within a second. */
  timeline: Action[];
  expect: Expectation[];
  manifests: Manifest[];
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
export const ENGINE_VERSION = 1;
