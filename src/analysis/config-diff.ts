import type { ConfigView } from '../engine/views/views';
import { qualifiedName } from '../kube/manifests';
import { isFields, type Fields } from '../kube/schema/plain-data';
import type { Action } from '../scenario/actions';
import { canonicalJson } from '../scenario/canonical-json';

/** A side that lacks the field has null. An empty `path` means that one side lacks the whole object. */
export interface FieldDifference {
  /** As Kubernetes and the scenario file name it: `HorizontalPodAutoscaler web`. */
  object: string;
  path: string;
  before: string | null;
  after: string | null;
}

function collectLeaves(value: unknown, path: string, leaves: Map<string, string>): Map<string, string> {
  if (Array.isArray(value) && value.some(isFields)) {
    for (const [index, item] of value.entries()) collectLeaves(item, `${path}[${index}]`, leaves);
  } else if (isFields(value)) {
    for (const [key, field] of Object.entries(value)) collectLeaves(field, path ? `${path}.${key}` : key, leaves);
  } else if (value !== undefined) leaves.set(path, typeof value === 'string' ? value : JSON.stringify(value));
  return leaves;
}

function objectsOf({ settings, pools, manifests, apps, backends }: ConfigView): Map<string, Fields> {
  return new Map<string, Fields>([
    ...manifests.map((each) => [`${each.kind} ${qualifiedName(each.metadata)}`, { ...each }] as const),
    ...pools.map((pool) => [`NodePool ${pool.name}`, pool] as const),
    ['Cluster', settings],
    ...Object.entries(backends).map(([name, spec]) => [`Backend ${name}`, spec] as const),
    // A load is traffic, not configuration.
    ...Object.entries(apps).map(([app, spec]) => [`App ${app}`, { ...spec, load: undefined }] as const),
  ]);
}

const keysOf = (...maps: Map<string, unknown>[]): string[] => [...new Set(maps.flatMap((map) => [...map.keys()]))];

export function diffConfigs(before: ConfigView, after: ConfigView): FieldDifference[] {
  const [oldObjects, newObjects] = [objectsOf(before), objectsOf(after)];
  return keysOf(oldObjects, newObjects).flatMap((object): FieldDifference[] => {
    const [was, is] = [oldObjects.get(object), newObjects.get(object)];
    if (!was || !is) return [{ object, path: '', before: was ? '' : null, after: is ? '' : null }];
    const [oldLeaves, newLeaves] = [collectLeaves(was, '', new Map()), collectLeaves(is, '', new Map())];
    return keysOf(oldLeaves, newLeaves)
      .map((path) => ({ object, path, before: oldLeaves.get(path) ?? null, after: newLeaves.get(path) ?? null }))
      .filter((field) => field.before !== field.after);
  });
}

/** The actions that the other timeline lacks. A repeated action counts each time. */
export function actionsMissingFrom(other: Action[], timeline: Action[]): Action[] {
  const keyOf = (action: Action): string => canonicalJson({ ...action, by: undefined });
  const counts = new Map<string, number>();
  for (const key of other.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return timeline.filter((action) => {
    const key = keyOf(action);
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return left <= 0;
  });
}
