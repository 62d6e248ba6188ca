import { parseDuration } from '../../../../kube/duration';
import { fieldsAt, type Fields } from '../../../../kube/schema/plain-data';
import type { AppSpec } from '../../../../scenario/app-spec';
import { cpuPerRequestOf, looksLikeMillicores } from '../../../../scenario/cpu-per-request';
import { checkAppSpec } from '../../../../scenario/validate';
import { CALLS_TEXT } from '../../../../text/calls-catalog';
import type { Catalog } from '../../../../text/catalog';
import { listOf, textOf, valueAt, type Path } from '../../../kit/form/draft';
import { refused, refusedAt, type SubmitResult } from '../../../kit/form/submit-result';
import { currentLanguage } from '../../../state/text';

// In a form, an app's metrics are a list of `{ name, to }`, so that a name can be typed, and its CPU per request is never `1m`.

export function appDraftOf({ metrics, ...spec }: AppSpec = {}): Fields {
  return {
    ...spec,
    ...(spec.cpuPerRequest !== undefined && { cpuPerRequest: cpuPerRequestOf(spec) }),
    ...(metrics && { metrics: Object.entries(metrics).map(([name, to]) => ({ name, to })) }),
  };
}

/** `changesFor` gets the checked app. Problems are placed below `app` in the workload's draft. */
export function buildApp(draft: Fields, changesFor: (app: AppSpec) => SubmitResult, t: Catalog): SubmitResult {
  const words = CALLS_TEXT[currentLanguage()];
  const { metrics: listed, ...fields } = draft;
  const { cpuPerRequest: cost, queue } = fields;
  if (looksLikeMillicores(cost) && parseDuration(cost) !== null) {
    const seconds = String(cpuPerRequestOf({ cpuPerRequest: cost, queue: true }));
    if (queue) return refusedAt(['app', 'cpuPerRequest'], words.app.whichUnit(cost, seconds));
    fields.cpuPerRequest = cpuPerRequestOf({ cpuPerRequest: cost });
  }
  const metrics = listOf(listed).map((metric) => [textOf(valueAt(metric, 'name')), fieldsAt(metric).to] as const);
  const indexOf = (name: unknown): number => metrics.findIndex(([each]) => each === name);
  for (const [index, [name]] of metrics.entries()) {
    const at = ['app', 'metrics', index, 'name'];
    if (name === '') return refusedAt(at, words.metrics.needsName);
    if (indexOf(name) < index) return refusedAt(at, t.controls.form.repeatedKey(name));
  }
  const app = checkAppSpec({ ...fields, ...(metrics.length > 0 && { metrics: Object.fromEntries(metrics) }) });
  const place = (path: Path): Path =>
    path[0] === 'metrics' ? ['app', 'metrics', indexOf(path[1]), 'to', ...path.slice(2)] : ['app', ...path];
  return app.ok ? changesFor(app.value) : refused(app.problems, t, place);
}
