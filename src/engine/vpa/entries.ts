import { manifestKey, namespaceOf, targetAppOf, type Mpa, type Vpa } from '../../kube/manifests';
import { verticalPart } from '../../kube/mpa-parts';
import type { VpaSpec } from '../../kube/objects/autoscalers';
import { manifestsOfKind } from '../cluster/config';
import type { PlaceablePod } from '../cluster/placement';
import type { Pod, Workload, World } from '../cluster/world';
import type { Cap } from './ceiling';
import { parseLimitRanges, parseVpa } from './config';
import type { Obstacle } from './evidence';
import type { Advice } from './fitting';
import type { ContainerRecommendation } from './recommender';
import type { UsageLog } from './usage';

/** Why there is no recommendation. */
export type NoRecommendationReason = 'no-target' | 'no-samples' | 'stalled';

/** One running VPA: a real one, or the one behind an MPA. */
export interface VpaEntry extends Advice {
  source: Vpa | Mpa;
  app: string;
  spec: VpaSpec;
  readonly createdAt: number;
  recommendation: readonly ContainerRecommendation[];
  /** The caps for which GKE lowered the recommendation. */
  caps: readonly Cap[];
  silence: NoRecommendationReason | null;
  /** When it last began, or ceased, to have a recommendation. */
  providedChangedAt: number;
  /** What kept each pod from being updated in the last pass. */
  obstacles: Map<Pod, Obstacle>;
  /** The key of the last no-op decision that was recorded. */
  lastRecorded: string | null;
}

export interface VpaState {
  dueAt: number;
  /** By app, with or without a VPA: GKE's recommender uses metrics from before it was enabled. */
  readonly usage: Map<string, UsageLog>;
  /** By the `manifestKey` of their source. */
  entries: Map<string, VpaEntry>;
  /** The active VPA of each app: the oldest. */
  byApp: Map<string, VpaEntry>;
  /** Resized pods that are about to be created and fit nowhere. The CA treats them as pending. */
  roomRequests: readonly PlaceablePod[];
  /** The conflicts with an HPA that have been recorded in the feed. */
  warnedOf: string[];
}

export function targetOf(world: World, { app, spec }: VpaEntry): Workload | null {
  const workload = world.workloads.get(app);
  return workload?.manifest.kind === spec.targetRef.kind ? workload : null;
}

/** The VPA that resizes the workload's pods, if any. */
export function entryInCharge(world: World, workload: Workload): VpaEntry | null {
  const entry = world.vpa.byApp.get(workload.app);
  return entry && targetOf(world, entry) ? entry : null;
}

function entryFor(world: World, source: Vpa | Mpa, previous: VpaEntry | undefined): VpaEntry {
  const limits = manifestsOfKind(world, 'LimitRange', namespaceOf(source)).flatMap(({ spec }) => spec.limits);
  const limitRanges = parseLimitRanges(limits);
  if (previous?.source === source) return Object.assign(previous, { limitRanges });
  const spec = Object.freeze(source.kind === 'MultidimPodAutoscaler' ? verticalPart(source) : source.spec);
  const app = targetAppOf(source);
  const config = Object.freeze(parseVpa(spec));
  if (previous?.app === app) return { ...previous, source, spec, config, limitRanges };
  return {
    createdAt: world.time,
    recommendation: [],
    caps: [],
    silence: 'no-samples',
    providedChangedAt: world.time,
    obstacles: new Map(),
    lastRecorded: null,
    source,
    app,
    spec,
    config,
    limitRanges,
  };
}

/** A VPA that only recommends has the lowest precedence. */
function outranks(entry: VpaEntry, other: VpaEntry): boolean {
  const [isOff, otherIsOff] = [entry.config.mode === 'Off', other.config.mode === 'Off'];
  return isOff === otherIsOff ? entry.createdAt < other.createdAt : otherIsOff;
}

/** Brings the entries into line with the manifests. */
export function refreshEntries(world: World): void {
  const state = world.vpa;
  const previous = state.entries;
  state.entries = new Map();
  state.byApp = new Map();
  for (const kind of ['VerticalPodAutoscaler', 'MultidimPodAutoscaler'] as const) {
    for (const source of manifestsOfKind(world, kind)) {
      const key = manifestKey(kind, source.metadata);
      const entry = entryFor(world, source, previous.get(key));
      state.entries.set(key, entry);
      const other = state.byApp.get(entry.app);
      if (!other || outranks(entry, other)) state.byApp.set(entry.app, entry);
    }
  }
}
