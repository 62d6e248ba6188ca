import { INITIAL_UPTIME_SECONDS, toDate, toTimestamp } from '../../engine/base/clock';
import type { World } from '../../engine/cluster/world';
import type { KubeEvent } from '../../engine/history/history';
import { KINDS, type Kind, type Manifest } from '../../kube/kinds';
import { keyOfManifest, namespaceOf } from '../../kube/manifests';
import type { Metadata } from '../../kube/objects/metadata';
import { compareText, field, formatAge, optionalField, pairs, type Cell } from '../printers';
import { describeFields } from './describe-fields';
import { uidOf } from './references';
import { withoutEmpty } from './stored';

export interface Identity extends Metadata {
  createdAt: number;
}

export interface ResourceNames {
  kind: Kind | 'Node' | 'Namespace' | 'ReplicaSet' | 'Event';
  apiVersion: string;
  plural: string;
  short?: string;
  /** `kubectl describe` shows no events for it. */
  eventless?: boolean;
}

/** An item of `kubectl get -o json`. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata & { creationTimestamp: string; uid: string };
  [field: string]: unknown;
}

/** A column of `kubectl get`. With no cell, it is the object's age. One marked `wide` needs `-o wide`. */
type Column<Source> = readonly [header: string, cell?: (source: Source, world: World) => Cell, only?: 'wide'];

/** Lines of `kubectl describe` that each kind puts in a place of its own. */
export interface CommonLines {
  created: string[];
  /** The labels, then the annotations. */
  metadata: string[];
}

/** How one kind of object is read from the world and shown. */
interface View<Source> extends ResourceNames {
  namespaced: boolean;
  sources(world: World): Iterable<Source>;
  identify(source: Source, world: World): Identity;
  /** All but `apiVersion`, `kind` and what `identify` gives. */
  body(source: Source, world: World): { metadata?: object; [field: string]: unknown };
  columns: readonly Column<Source>[];
  /** What follows the name in a table. */
  nameSuffix?(source: Source, world: World): string;
  wideColumns?: readonly Column<Source>[];
  /** What `kubectl describe` shows between the name and the events. */
  details?(source: Source, world: World, common: CommonLines): string[];
  /** An event that a real cluster would keep repeating. */
  standingEvent?(source: Source, world: World): KubeEvent | null;
}

/** One object. Its representations are built on demand, as there may be 150,000 objects. */
export interface Item extends Identity {
  resource: Resource;
  object(): KubeObject;
  /** One top-level field of `object()`. */
  part(key: string): unknown;
  nameSuffix(): string;
  cells(wide: boolean): Cell[];
  description(): string[];
  standingEvent(): KubeEvent | null;
}

export interface Resource extends ResourceNames {
  namespaced: boolean;
  headers(wide: boolean): string[];
  /** By namespace and name, as the API server lists them. */
  list(world: World): Item[];
}

export function namesOfKind(kind: Kind): ResourceNames & { namespaced: boolean } {
  const { apiVersion, plural, short, clusterWide } = KINDS[kind];
  return { kind, apiVersion, plural, short, namespaced: !clusterWide };
}

export const AGE = ['AGE'] as const;

export function identifyManifest(manifest: Manifest, world: World): Identity {
  // Only GKE's own workloads were never applied.
  const createdAt = world.createdAt.get(keyOfManifest(manifest)) ?? -INITIAL_UPTIME_SECONDS;
  return {
    ...manifest.metadata,
    ...(!KINDS[manifest.kind].clusterWide && { namespace: namespaceOf(manifest) }),
    createdAt,
  };
}

/** As `kubectl describe` writes it: `Mon, 05 Jan 2026 00:01:30 +0000`. */
export const toLongDate = (world: World, time: number): string =>
  toDate(world, time).toUTCString().replace('GMT', '+0000');

/** `deployment.apps`, given `deployment`. */
export function withGroup(name: string, { apiVersion }: ResourceNames): string {
  return apiVersion.includes('/') ? `${name}.${apiVersion.split('/')[0]}` : name;
}

/** `deployment.apps/web`. */
export const referenceTo = (names: ResourceNames, name: string): string =>
  `${withGroup(names.kind.toLowerCase(), names)}/${name}`;

export function defineResource<Source>(view: View<Source>): Resource {
  const { kind, apiVersion, plural, short, namespaced, eventless } = view;
  const narrowColumns = view.columns.filter(([, , only]) => !only);
  const columnsFor = (wide: boolean): Column<Source>[] =>
    wide ? [...view.columns, ...(view.wideColumns ?? [])] : narrowColumns;

  function toItem(source: Source, world: World): Item {
    const identity = view.identify(source, world);
    const { name, namespace, labels, annotations, createdAt } = identity;

    const metadataOf = (more: object | undefined): KubeObject['metadata'] => ({
      name,
      ...withoutEmpty({ namespace, labels, annotations }),
      uid: uidOf({ kind, namespace, name }),
      creationTimestamp: toTimestamp(world, createdAt),
      ...more,
    });

    function object(): KubeObject {
      const { metadata: more, ...body } = view.body(source, world);
      return { apiVersion, kind, metadata: metadataOf(more), ...body };
    }

    function part(key: string): unknown {
      const body = view.body(source, world);
      if (key === 'metadata') return metadataOf(body.metadata);
      return Object.hasOwn(body, key) ? body[key] : undefined;
    }

    function description(): string[] {
      const title = [...field('Name', name), ...optionalField('Namespace', namespace)];
      const metadata = [...field('Labels', pairs(labels)), ...field('Annotations', pairs(annotations, ': '))];
      const created = field('CreationTimestamp', toLongDate(world, createdAt));
      if (view.details) return [...title, ...view.details(source, world, { created, metadata })];
      const whole = object();
      const { creationTimestamp, uid } = whole.metadata;
      return [...title, ...metadata, ...describeFields({ ...whole, metadata: { creationTimestamp, uid } })];
    }

    return {
      ...identity,
      resource,
      object,
      part,
      description,
      nameSuffix: () => view.nameSuffix?.(source, world) ?? '',
      cells: (wide) => columnsFor(wide).map(([, cell]) => cell?.(source, world) ?? formatAge(world.time - createdAt)),
      standingEvent: () => view.standingEvent?.(source, world) ?? null,
    };
  }

  const resource: Resource = {
    kind,
    apiVersion,
    plural,
    short,
    namespaced,
    eventless,
    headers: (wide) => columnsFor(wide).map(([header]) => header),
    list: (world) =>
      Array.from(view.sources(world), (source) => toItem(source, world)).sort(
        (a, b) => compareText(a.namespace, b.namespace) || compareText(a.name, b.name),
      ),
  };
  return resource;
}
