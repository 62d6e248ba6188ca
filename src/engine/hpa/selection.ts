import { indexByLabel, type Labelled, type Select } from '../../kube/label-index';
import { namespaceOf, podTemplateOf } from '../../kube/manifests';
import { formatSelector, matchesSelector, type LabelSelector } from '../../kube/selectors';
import { Cache } from '../base/caching';
import type { Workload, World } from '../cluster/world';

// An HPA finds its pods by the selector of its target, whoever owns them.

/** One selector in one namespace. HPAs whose targets have the same selector share it. */
export interface Selection {
  readonly selector: LabelSelector;
  readonly hpas: string[];
  /** By app: every selection that can match its pods, this one included. */
  readonly apps: Map<string, Selection[]>;
}

/** Pods of another workload that the selector matches. */
export interface Overlap {
  app: string;
  pods: number;
}

type Template = Labelled & { app: string };

/** Pods of an earlier template keep its labels until a rollout has replaced them. */
function templatesOf({ app, manifest, revisions }: Workload): Template[] {
  const templates = new Set([podTemplateOf(manifest), ...revisions.map(({ template }) => template)]);
  return [...templates].map(({ metadata }) => ({
    app,
    namespace: namespaceOf(manifest),
    labels: metadata?.labels ?? {},
  }));
}

/** Returns a function that registers one HPA and returns its selection, which is complete once all are registered. */
export function createSelections(world: World): (hpa: string, namespace: string, selector: LabelSelector) => Selection {
  let select: Select<Template> | undefined;
  const bySelector = new Map<string, Selection>();
  const byApp = new Map<string, Selection[]>();
  return (hpa, namespace, selector) => {
    const key = `${namespace} ${formatSelector(selector)}`;
    let selection = bySelector.get(key);
    if (!selection) {
      // Checkpoints share it: a change to the configuration makes all selections anew.
      bySelector.set(key, (selection = Object.freeze({ selector, hpas: [], apps: new Map() })));
      select ??= indexByLabel([...world.workloads.values()].flatMap(templatesOf));
      for (const app of new Set(select(namespace, selector).map((template) => template.app))) {
        const claimants = byApp.get(app) ?? [];
        claimants.push(selection);
        byApp.set(app, claimants);
        selection.apps.set(app, claimants);
      }
    }
    selection.hpas.push(hpa);
    return selection;
  };
}

const NONE: readonly never[] = Object.freeze([]);

/** The other workloads whose pods the selector can match. */
export function othersOf(world: World, { apps }: Selection, target: Workload): readonly Workload[] {
  if (apps.size <= 1) return NONE;
  return [...apps.keys()].flatMap((app) => (app === target.app ? [] : (world.workloads.get(app) ?? [])));
}

export function overlapsOf(world: World, selection: Selection, target: Workload): Overlap[] {
  return othersOf(world, selection, target).flatMap(({ app, traffic }) => {
    const matched = traffic.cohorts.filter(({ shape }) => matchesSelector(selection.selector, shape.labels));
    return matched.length > 0 ? [{ app, pods: matched.reduce((sum, { pods }) => sum + pods, 0) }] : [];
  });
}

function findRivals(world: World, selection: Selection): readonly string[] {
  const found = new Set<Selection>();
  for (const [app, claimants] of selection.apps) {
    for (const { shape } of world.workloads.get(app)?.traffic.cohorts ?? []) {
      const { labels } = shape;
      if (!matchesSelector(selection.selector, labels)) continue;
      for (const other of claimants) if (matchesSelector(other.selector, labels)) found.add(other);
    }
  }
  const names = [...found].flatMap(({ hpas }) => hpas);
  return names.length > 1 ? Object.freeze(names) : NONE;
}

const knownRivals = new Cache<Selection, { revision: number; rivals: readonly string[] }>();

/** All HPAs that select one of the selection's pods, if there is more than one. */
export function rivalsOf(world: World, selection: Selection): readonly string[] {
  let isAlone = selection.hpas.length === 1;
  if (isAlone) for (const claimants of selection.apps.values()) isAlone &&= claimants.length === 1;
  if (isAlone) return NONE;
  const known = knownRivals.get(selection);
  if (known?.revision === world.clusterRevision) return known.rivals;
  const rivals = findRivals(world, selection);
  knownRivals.set(selection, { revision: world.clusterRevision, rivals });
  return rivals;
}
