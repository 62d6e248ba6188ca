import { kedaHpaName, kedaHpaSpec, parseKeda } from '../../kube/keda-config';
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
import { manifestsOfKind } from '../cluster/config';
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
}

/** One running HPA: a real one, or the one behind an MPA or a KEDA ScaledObject. */
export interface HpaEntry extends Definition {
  readonly createdAt: number;
  dueAt: number;
  /** Null while it has no target. */
  selection: Selection | null;
  readonly memory: HpaMemory;
  last: Sync | null;
  /** That of `last`. */
  foldKey: string;
  /** The count as it was last left, by which another writer is noticed. */
  leftAt: number | null;
  overwrite: Overwrite | null;
  /** What the feed has been told since the count last changed. */
  told: string[];
  /** A cause that the feed has heard before and that holds again, while its last word is another. */
  untold: { key: string; since: number } | null;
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

function define(source: Source): Definition {
  const spec = Object.freeze(specOf(source));
  return {
    source,
    name: source.kind === 'ScaledObject' ? kedaHpaName(source) : source.metadata.name,
    app: targetAppOf(source),
    spec,
    config: Object.freeze(parseHpa(spec)),
    place: { namespace: namespaceOf(source), target: spec.scaleTargetRef, selector: '' },
  };
}

/** Spelled out, as a spread would give it another layout than its copy from a checkpoint. */
function createEntry(world: World, { source, name, app, spec, config, place }: Definition): HpaEntry {
  return {
    createdAt: world.time,
    dueAt: world.time + world.rules.hpaSyncSeconds,
    selection: null,
    memory: createHpaMemory(),
    last: null,
    foldKey: '',
    leftAt: null,
    overwrite: null,
    told: [],
    untold: null,
    lastWarning: null,
    keda: null,
    source,
    name,
    app,
    spec,
    config,
    place,
  };
}

function entryFor(world: World, source: Source, previous: HpaEntry | undefined): HpaEntry {
  if (previous?.source === source) return previous;
  const definition = define(source);
  const entry: HpaEntry = previous
    ? { ...previous, ...definition, told: [], leftAt: previous.app === definition.app ? previous.leftAt : null }
    : createEntry(world, definition);
  if (source.kind === 'ScaledObject') {
    entry.keda = { dueAt: world.time + 1, lastActiveAt: null, last: null, ...entry.keda, config: parseKeda(source) };
  }
  return entry;
}

function selectPods(world: World): void {
  const enter = createSelections(world);
  for (const entry of world.hpa.entries.values()) {
    const selector = targetOf(world, entry)?.manifest.spec.selector;
    const { namespace, target } = entry.place;
    entry.selection = selector ? enter(entry.name, namespace, selector) : null;
    const matchLabels = Object.fromEntries(Object.entries(selector?.matchLabels ?? {}).sort());
    entry.place = { namespace, target, selector: formatSelector({ ...selector, matchLabels }) };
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
