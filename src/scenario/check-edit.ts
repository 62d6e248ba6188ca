import { LIMITS } from '../kube/schema/limits';
import { malformed, overLimit, within, type Problem } from '../kube/schema/problem';
import type { Scenario } from './scenario';
import { checkScenarioDocument, hasTooManyPods, toScenarioDocument } from './scenario-document';
import { checkManifest } from './validate';

function addedTo<T>(before: T[], after: T[]): T[] {
  const known = new Set(before);
  return after.filter((item) => !known.has(item));
}

/** Why `edited` would be refused as a file or a link. Parts shared with the valid `before` are not checked again. */
export function problemsOfEdit(before: Scenario, edited: Scenario): Problem[] {
  if (edited.timeline.length > LIMITS.listItems) return [{ ...overLimit('listItems'), path: ['spec', 'timeline'] }];
  if (edited.manifests.length >= LIMITS.objects) return [{ ...overLimit('objects'), path: [] }];
  const timeline = addedTo(before.timeline, edited.timeline);
  // Writing a time rounds it, so the document would not show this.
  const odd = [edited.duration, edited.history, ...timeline.map(({ at }) => at)].find(
    (seconds) => !Number.isInteger(seconds) || seconds < 0,
  );
  if (odd !== undefined) return [{ ...malformed(odd, 'wholeSeconds'), path: [] }];
  const apps = edited.apps === before.apps ? {} : edited.apps;
  const settings = checkScenarioDocument(toScenarioDocument({ ...edited, timeline, apps }));
  if (!settings.ok) {
    const places = new Map(edited.timeline.map((action, index) => [action, index]));
    const added = timeline.map((action) => places.get(action) ?? 0);
    return settings.problems.map((problem) => {
      const [, list, index] = problem.path;
      const isAction = list === 'timeline' && typeof index === 'number';
      return isAction ? { ...problem, path: problem.path.with(2, added[index] ?? index) } : problem;
    });
  }
  for (const manifest of addedTo(before.manifests, edited.manifests)) {
    const checked = checkManifest(manifest);
    if (!checked.ok) return within([manifest.kind], checked.problems);
  }
  return hasTooManyPods(edited.manifests) ? [{ ...overLimit('replicas'), path: [] }] : [];
}
