import { create } from 'zustand';
import type { Decision, Subject } from '../../engine/history/decision';
import type { SeriesTable } from '../../engine/history/series';
import type { ClusterView, ConfigView } from '../../engine/views/views';
import type { Change } from '../../scenario/actions';
import { EMPTY_SCENARIO, type Scenario } from '../../scenario/scenario';
import type { Delay } from '../../worker/delays';
import type { NodeColumns } from '../../worker/node-columns';
import type { ActionResult, Inspection, Speed, Wait } from '../../worker/protocol';
import type { Target } from './targets';

export const DEFAULT_SPEED = 30;

export const SIDE_TABS = ['inspect', 'decisions', 'yaml', 'kubectl'] as const;
export type SideTab = (typeof SIDE_TABS)[number];

/** What undo and redo put back. An undone import that stayed in the origin would be exported as a deletion. */
export interface Version {
  scenario: Scenario;
  /** The real cluster's state, which exports are diffed against. Null while it equals the scenario's initial state. */
  origin: Scenario | null;
}

export interface PlaygroundState extends Version {
  /** Incremented each time a scenario is opened, so that views can reset. */
  opened: number;
  /** Earlier and undone versions of the scenario, the nearest last. */
  past: Version[];
  future: Version[];
  /** The latest changes made here, as a new list each time. */
  lastChanges: Change[];
  /** The engine's answer to the latest changes that it has seen. */
  lastResult: (ActionResult & { changes: Change[] }) | null;
  /** How the latest wait for a decision ended. */
  lastWait: Wait | null;
  /** Changes that the engine has not yet added to the timeline. */
  unconfirmed: Change[][];
  /** Null until the first frame of a scenario. */
  view: ClusterView | null;
  config: ConfigView | null;
  /** By pool. */
  nodeColumns: ReadonlyMap<string, NodeColumns>;
  series: SeriesTable;
  present: SeriesTable | null;
  delays: Delay[];
  decisions: Decision[];
  inspection: Inspection | null;
  /** The moment shown, or the one asked for until the first frame arrives. */
  time: number;
  /** The latest frame is not continuous with the previous one, as after a rewind. */
  jumped: boolean;
  playing: boolean;
  speed: Speed;
  horizon: number;
  seekingTo: number | null;
  /** What is selected in the graph. */
  target: Target | null;
  /** What the engine explains for `target`. */
  selection: Subject | null;
  zoomRange: [from: number, to: number] | null;
  sideTab: SideTab;
  /** Each app's place in the palette. */
  appColors: ReadonlyMap<string, number>;
  /** Incremented each time the engine is replaced, so that components resend their subscriptions. */
  engines: number;
  /** Why the engine stopped, if it has. */
  failure: Error | null;
}

/** The per-scenario state before the first frame. */
export const UNSTARTED = {
  past: [],
  future: [],
  origin: null,
  lastChanges: [],
  lastResult: null,
  lastWait: null,
  unconfirmed: [],
  view: null,
  jumped: false,
  config: null,
  nodeColumns: new Map(),
  series: { time: [] },
  present: null,
  delays: [],
  decisions: [],
  inspection: null,
  horizon: 0,
  seekingTo: null,
  target: null,
  selection: null,
  zoomRange: null,
  appColors: new Map(),
} satisfies Partial<PlaygroundState>;

/** Components only read this. It changes through commands.ts and the engine's frames. */
export const usePlayground = create<PlaygroundState>(() => ({
  ...UNSTARTED,
  scenario: EMPTY_SCENARIO,
  opened: 0,
  time: 0,
  playing: false,
  speed: DEFAULT_SPEED,
  sideTab: 'inspect',
  engines: 0,
  failure: null,
}));
