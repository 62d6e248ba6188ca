import { toDate, toTimestamp } from '../../engine/cluster/clock';
import type { World } from '../../engine/cluster/world';
import type { KubeEvent } from '../../engine/history/history';
import { keyOfManifest, namespaceOf, type Kind, type Manifest, type Metadata } from '../../kube/manifests';
import { field, formatAge, pairs, type Cell } from '../layout';

export interface Identity extends Metadata {
  createdAt: number;
}

export interface ResourceNames {
  kind: Kind | 'Node' | 'ReplicaSet' | 'Event';
  apiVersion: string;
  plural: string;
  short?: string;
}

/** An item of `kubectl get -o json`. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata & { creationTimestamp: string };
  [field: string]: unknown;
}

/** A column of `kubectl get`. With no cell, it is the object's age. */
type Column<Source> = readonly [header: string, cell?: (source: Source, world: World) => Cell];

/** How one kind of object is read from the world and shown. */
interface View<Source> extends ResourceNames {
  namespaced: boolean;
  sources(world: World): Iterable<Source>;
  identify(source: Source, world: World): Identity;
  /** All but `apiVersion`, `kind` and what `identify` gives. */
  body(source: Source, world: World): { metadata?: object; [field: string]: unknown };
  columns: readonly Column<Source>[];
  wideColumns?: readonly Column<Source>[];
  /** What `kubectl describe` shows between the metadata and the events. */
  details?(source: Source, world: World): string[];
  /** An event that a real cluster would keep repeating. */
  standingEvent?(source: Source, world: World): KubeEvent | null;
}

/** One object. Its forms are worked out only on demand, as there may be 150,000. */
export interface Item extends Identity {
  resource: Resource;
  object(): KubeObject;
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

export const AGE = ['AGE'] as const;

export function identifyManifest(manifest: Manifest, world: World): Identity {
  const createdAt = world.createdAt.get(keyOfManifest(manifest)) ?? 0;
  return {
    ...manifest.metadata,
    ...(manifest.kind !== 'PriorityClass' && { namespace: namespaceOf(manifest) }),
    createdAt,
  };
}

/** As `kubectl describe` writes it: `Mon, 05 Jan 2026 00:01:30 +0000`. */
export const toLongDate = (time: number): string => toDate(time).toUTCString().replace('GMT', '+0000');

/** `deployment.apps`, given `deployment`. */
export function withGroup(name: string, { apiVersion }: ResourceNames): string {
  return apiVersion.includes('/') ? `${name}.${apiVersion.split('/')[0]}` : name;
}

/** `deployment.apps/web`. */
export const referenceTo = (names: ResourceNames, name: string): string =>
  `${withGroup(names.kind.toLowerCase(), names)}/${name}`;

export const compareText = (a = '', b = ''): number => Number(a > b) - Number(a < b);

/** Lays plain data out as `kubectl describe` does for the kinds that it has no layout for. */
function describeFields(value: object): string[] {
  return Object.entries(value).flatMap(([key, inner]: [string, unknown]): string[] => {
    const label = key.charAt(0).toUpperCase() + key.slice(1).replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
    if (inner === undefined || inner === null) return [];
    if (typeof inner !== 'object') return field(label, typeof inner === 'string' ? inner : JSON.stringify(inner));
    const entries: unknown[] = Array.isArray(inner) ? inner : [inner];
    const lines = entries.flatMap((entry) =>
      typeof entry === 'object' && entry ? describeFields(entry) : String(entry),
    );
    return [`${label}:`, ...lines.map((line) => `  ${line}`)];
  });
}

export function defineResource<Source>(view: View<Source>): Resource {
  const { kind, apiVersion, plural, short, namespaced } = view;
  const columnsFor = (wide: boolean): Column<Source>[] => [...view.columns, ...(wide ? (view.wideColumns ?? []) : [])];

  function toItem(source: Source, world: World): Item {
    const identity = view.identify(source, world);
    const { createdAt, ...metadata } = identity;
    return {
      ...identity,
      resource,
      object: () => {
        const { metadata: more, ...body } = view.body(source, world);
        return {
          apiVersion,
          kind,
          metadata: { ...metadata, creationTimestamp: toTimestamp(createdAt), ...more },
          ...body,
        };
      },
      cells: (wide) => columnsFor(wide).map(([, cell]) => cell?.(source, world) ?? formatAge(world.time - createdAt)),
      standingEvent: () => view.standingEvent?.(source, world) ?? null,
      description: () => [
        ...field('Name', identity.name),
        ...(identity.namespace === undefined ? [] : field('Namespace', identity.namespace)),
        ...field('CreationTimestamp', toLongDate(createdAt)),
        ...field('Labels', pairs(identity.labels)),
        ...field('Annotations', pairs(identity.annotations, ': ')),
        ...(view.details?.(source, world) ?? describeFields(view.body(source, world))),
      ],
    };
  }

  const resource: Resource = {
    kind,
    apiVersion,
    plural,
    short,
    namespaced,
    headers: (wide) => columnsFor(wide).map(([header]) => header),
    list: (world) =>
      Array.from(view.sources(world), (source) => toItem(source, world)).sort(
        (a, b) => compareText(a.namespace, b.namespace) || compareText(a.name, b.name),
      ),
  };
  return resource;
}
