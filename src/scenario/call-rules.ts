import { isWorkload, qualifiedName } from '../kube/manifests';
import { MOST_PROBLEMS } from '../kube/schema/limits';
import { nearestName } from '../kube/schema/nearest';
import { within, type Cause, type Path, type Problem } from '../kube/schema/problem';
import type { Action } from './actions';
import type { AppSpec } from './app-spec';
import type { Scenario } from './scenario';

// The rules for calls that involve more than one app.

type CallsByApp = ReadonlyMap<string, Pick<AppSpec, 'calls'>>;

/**
 * Walks depth first from each of `starts`. `order` has every callee before its callers, and `cycle` is the first path
 * that returns to where it began.
 */
export function walkCalls(apps: CallsByApp, starts: Iterable<string>): { order: string[]; cycle: string[] | null } {
  const order = new Set<string>();
  let cycle: string[] | null = null;
  for (const start of starts) {
    // An explicit stack, because a long chain would overflow the call stack.
    const stack = [{ name: start, next: 0 }];
    const open = new Set([start]);
    for (let top; (top = stack.at(-1));) {
      const to = order.has(top.name) ? undefined : apps.get(top.name)?.calls?.[top.next++]?.to;
      if (to === undefined) {
        order.add(top.name);
        open.delete(top.name);
        stack.pop();
      } else if (open.has(to)) cycle ??= [...[...open].slice([...open].indexOf(to)), to];
      else {
        stack.push({ name: to, next: 0 });
        open.add(to);
      }
    }
  }
  return { order: [...order], cycle };
}

/** At the call with which the cycle's first app enters it. `placeOf` gives the path of that app's fields. */
export function cycleProblems(apps: CallsByApp, starts: Iterable<string>, placeOf: (app: string) => Path): Problem[] {
  const { cycle } = walkCalls(apps, starts);
  if (!cycle) return [];
  const [first = '', second] = cycle;
  const index = apps.get(first)?.calls?.findIndex(({ to }) => to === second) ?? 0;
  return [{ code: 'call-cycle', values: { path: cycle }, path: [...placeOf(first), 'calls', index, 'to'] }];
}

export function unknownTargets({ calls = [] }: Pick<AppSpec, 'calls'>, known: ReadonlySet<string>): Problem[] {
  return [...calls.entries()]
    .filter(([, { to }]) => !known.has(to))
    .slice(0, MOST_PROBLEMS)
    .map(([index, { to }]) => {
      const suggestion = [...known].find((name) => name.endsWith(`/${to}`)) ?? nearestName(to, known);
      return { code: 'unknown-target', values: { name: to, suggestion }, path: ['calls', index, 'to'] };
    });
}

export const sharedName = (name: string): Cause => ({ code: 'app-and-backend', values: { name } });

/** What the Scenario document shows by itself. Paths start below `spec`. */
export function findCallProblems({ apps, backends = {} }: Pick<Scenario, 'apps' | 'backends'>): Problem[] {
  const byApp = new Map(Object.entries(apps));
  const shared = Object.keys(backends).find((name) => byApp.has(name));
  if (shared !== undefined) return [{ ...sharedName(shared), path: ['backends', shared] }];
  return cycleProblems(byApp, byApp.keys(), (app) => ['apps', app]);
}

function nameCreatedBy(action: Action): string | null {
  if ('backend' in action) return action.backend.name;
  if ('app' in action) return action.app.name;
  return 'apply' in action && isWorkload(action.apply) ? qualifiedName(action.apply.metadata) : null;
}

/** What shows once the manifests are known. The timeline is in the order written, and the run judges the user's actions. */
export function findTargetProblems({ apps, backends = {}, timeline, manifests }: Scenario): Problem[] {
  const workloads = new Set(
    [...manifests, ...timeline.flatMap((action) => ('apply' in action && !action.by ? action.apply : []))]
      .filter(isWorkload)
      .map(({ metadata }) => qualifiedName(metadata)),
  );
  const known = new Set([
    ...workloads,
    ...Object.keys(backends),
    ...timeline.flatMap((action) => ('app' in action ? [] : (nameCreatedBy(action) ?? []))),
  ]);
  const shared = Object.keys(backends).find((name) => workloads.has(name));
  if (shared !== undefined) return [{ ...sharedName(shared), path: ['spec', 'backends', shared] }];
  const problems: Problem[] = [];
  const byApp = new Map<string, Pick<AppSpec, 'calls'>>(Object.entries(apps));
  for (const [app, spec] of byApp) {
    if (problems.length < MOST_PROBLEMS) problems.push(...within(['spec', 'apps', app], unknownTargets(spec, known)));
  }
  // An app may start with a call to something that comes later, but an action can only name what is there.
  const present = new Set([
    ...byApp.keys(),
    ...Object.keys(backends),
    ...manifests.filter(isWorkload).map(({ metadata }) => qualifiedName(metadata)),
  ]);
  for (const [index, action] of [...timeline.entries()].toSorted(([, a], [, b]) => a.at - b.at)) {
    if (problems.length > 0) break;
    const place = ['spec', 'timeline', index];
    const created = nameCreatedBy(action);
    if (created !== null) present.add(created);
    if ('delete' in action && action.delete.kind === 'Deployment') byApp.delete(qualifiedName(action.delete));
    if ('backend' in action && !action.by && workloads.has(action.backend.name))
      problems.push({ ...sharedName(action.backend.name), path: [...place, 'backend', 'name'] });
    if (!('app' in action) || action.app.calls === undefined) continue;
    const { name } = action.app;
    const [before = {}, spec] = [byApp.get(name), { calls: action.app.calls ?? [] }];
    const callable = new Set([...present, ...(before.calls ?? []).map(({ to }) => to)]);
    const found = [...unknownTargets(spec, callable), ...cycleProblems(byApp.set(name, spec), [name], () => [])];
    if (found.length > 0) byApp.set(name, before);
    if (!action.by) problems.push(...within([...place, 'app'], found));
  }
  return problems;
}
