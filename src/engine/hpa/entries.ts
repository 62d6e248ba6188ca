import { hasHpa, kedaHpaName, kedaHpaSpec, parseKeda } from '../../kube/keda/config';
import {
  isScalable,
  manifestKey,
  namespaceOf,
  targetAppOf,
  type Hpa,
  type Mpa,
  type Scalable,
  type ScaledObject,
} from '../../kube/manifests';
import { horizontalPart } from '../../kube/mpa-parts';
import type { HpaSpec } from '../../kube/objects/autoscalers';
import { formatSelector } from '../../kube/selectors';
import { hpaSpecIn, setsTolerance } from '../../kube/version';
import { ANNOTATION } from '../../kube/well-known';
import { manifestsOfKind, minorVersion } from '../cluster/config';
import type { Workload, World } from '../cluster/world';
import { parseHpa, type HpaConfig } from './config';
import type { Overwrite } from './evidence';
import type { KedaState } from './keda';
import { createHpaMemory, type HpaMemory } from './memory';
import { createSelections, type Selection } from './selection';
import type { Sync } from './sync';
import type { HpaPlace } from './sync-messages';

type Source = Hpa | Mpa | ScaledObject;

/** What follows from the manifest. An edit replaces this and keeps the rest of the entry. */
interface Definition {
  source: Source;
  name: string;
  app: string;
  spec: HpaSpec;
  config: HpaConfig;
  place: HpaPlace;
  /** The version of Kubernetes that it was read under. */
  minor: number;
  /** The manifest sets a tolerance, which this version does not know. */
  dropsTolerance: boolean;
}

/** One running HPA: a real one, or the one behind an MPA or a KEDA ScaledObject. */
export interface HpaEntry extends Definition {
  readonly createdAt: number;
  dueAt: number;
  /** Null while it has no target. */
  selection: Selection | null;
  readonly memory: HpaMemory;
  last: Sync | null;
  /** The fold key of `last`. */
  foldKey: string;
  /** The replica count after the last sync, used to detect another writer. */
  leftAt: number | null;
  overwrite: Overwrite | null;
  /** The fold keys recorded since the count last changed. */
  recordedKeys: string[];
  /** A previously recorded cause that applies again, while the feed's latest entry has another cause. */
  unrecorded: { key: string; since: number } | null;
  lastWarning: { key: string; time: number } | null;
  keda: KedaState | null;
}

export interface HpaState {
  dueAt: number;
  /** By the `manifestKey` of their source. */
  entries: Map<string, HpaEntry>;
  byApp: Map<string, HpaEntry[]>;
}

type ScalableWorkload = Workload & { manifest: Scalable };

const hasScale = (workload: Workload): workload is ScalableWorkload => isScalable(workload.manifest);

export function targetOf(world: World, { app, spec }: Definition): ScalableWorkload | null {
  const workload = world.workloads.get(app);
  return workload?.manifest.kind === spec.scaleTargetRef.kind && hasScale(workload) ? workload : null;
}

function specOf(source: Source): HpaSpec {
  if (source.kind === 'ScaledObject') return kedaHpaSpec(source);
  return source.kind === 'MultidimPodAutoscaler' ? horizontalPart(source) : source.spec;
}

function define(source: Source, minor: number): Definition {
  const given = specOf(source);
  const spec = Object.freeze(hpaSpecIn(minor, given));
  return {
    source,
    minor,
    dropsTolerance: setsTolerance(given) && !setsTolerance(spec),
    name: source.kind === 'ScaledObject' ? kedaHpaName(source) : source.metadata.name,
    app: targetAppOf(source),
    spec,
    config: Object.freeze(parseHpa(spec, minor)),
    place: { namespace: namespaceOf(source), target: spec.scaleTargetRef, selector: '' },
  };
}

/** Fields are listed because a spread would give it a different V8 shape from its checkpoint copy. */
function createEntry(world: World, definition: Definition): HpaEntry {
  const { source, name, app, spec, config, place, minor, dropsTolerance } = definition;
  const memory = createHpaMemory();
  memory.scaledToZero = source.metadata.annotations?.[ANNOTATION.scaledToZero] === 'true';
  return {
    createdAt: world.time,
    dueAt: world.time + world.rules.hpaSyncSeconds,
    selection: null,
    memory,
    last: null,
    foldKey: '',
    leftAt: null,
    overwrite: null,
    recordedKeys: [],
    unrecorded: null,
    lastWarning: null,
    keda: null,
    source,
    name,
    app,
    spec,
    config,
    place,
    minor,
    dropsTolerance,
  };
}

/** A ScaledObject is without an HPA while it is paused or incomplete. */
export const runsHpa = ({ keda }: HpaEntry): boolean => !keda || hasHpa(keda.config);

/** An edit restarts KEDA's polling. An HPA that comes back after a pause is a new one, with no history. */
function withKeda(world: World, edited: HpaEntry, source: ScaledObject): HpaEntry {
  const config = Object.freeze(parseKeda(source));
  const entry = runsHpa(edited) && hasHpa(config) ? edited : createEntry(world, edited);
  const { lastActiveAt = null, last = null, originalReplicas = null, served = [], failures = [] } = edited.keda ?? {};
  entry.keda = {
    config,
    dueAt: world.time + 1,
    lastActiveAt,
    last,
    failures: new Map([...failures].filter(([name]) => config.metrics.some((metric) => metric.name === name))),
    served,
    originalReplicas,
  };
  if (!hasHpa(config)) {
    entry.dueAt = Infinity;
    entry.config = Object.freeze({ ...entry.config, metrics: [] });
  }
  return entry;
}

function entryFor(world: World, source: Source, previous: HpaEntry | undefined): HpaEntry {
  const minor = minorVersion(world);
  if (previous?.source === source && previous.minor === minor) return previous;
  const definition = define(source, minor);
  const entry: HpaEntry = previous
    ? { ...previous, ...definition, recordedKeys: [], leftAt: previous.app === definition.app ? previous.leftAt : null }
    : createEntry(world, definition);
  return source.kind === 'ScaledObject' ? withKeda(world, entry, source) : entry;
}

function selectPods(world: World): void {
  const enter = createSelections(world);
  for (const entry of world.hpa.entries.values()) {
    const selector = targetOf(world, entry)?.manifest.spec.selector;
    const { namespace, target } = entry.place;
    entry.selection = selector && runsHpa(entry) ? enter(entry.name, namespace, selector) : null;
    const matchLabels = Object.fromEntries(
      Object.entries(selector?.matchLabels ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)),
    );
    entry.place = Object.freeze({ namespace, target, selector: formatSelector({ ...selector, matchLabels }) });
  }
}

/** Brings the entries into line with the manifests. */
export function refreshEntries(world: World): void {
  const state = world.hpa;
  const previous = state.entries;
  state.entries = new Map();
  state.byApp = new Map();
  for (const kind of ['HorizontalPodAutoscaler', 'MultidimPodAutoscaler', 'ScaledObject'] as const) {
    for (const source of manifestsOfKind(world, kind)) {
      const key = manifestKey(kind, source.metadata);
      const entry = entryFor(world, source, previous.get(key));
      state.entries.set(key, entry);
      state.byApp.set(entry.app, [...(state.byApp.get(entry.app) ?? []), entry]);
    }
  }
  selectPods(world);
}
