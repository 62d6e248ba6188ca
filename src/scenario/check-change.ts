import { isFields } from '../kube/schema/plain-data';
import { malformed, unknownField, within, type Checked, type Path } from '../kube/schema/problem';

import { ACTIONS, CHANGE_KINDS, type Change, type ChangeKind } from './actions';

const isChangeKind = (key: string): key is ChangeKind => Object.hasOwn(ACTIONS, key);

export function checkChangeNaming(raw: unknown, named: Path[]): Checked<Change> {
  if (!isFields(raw)) return { ok: false, problems: [{ ...malformed(raw, 'fields'), path: [] }] };
  const isImported = raw.imported === true && raw.apply !== undefined;
  const keys = Object.keys(raw).filter((key) => raw[key] !== undefined && !(isImported && key === 'imported'));
  const unknown = keys.find((key) => !isChangeKind(key));
  if (unknown !== undefined)
    return { ok: false, problems: [{ ...unknownField(unknown, CHANGE_KINDS), path: [unknown] }] };
  const [kind, second] = keys.filter(isChangeKind);
  if (!kind) return { ok: false, problems: [{ code: 'one-needed', values: { fields: CHANGE_KINDS }, path: [] }] };
  if (second) return { ok: false, problems: [{ code: 'only-one', values: { fields: keys }, path: [second] }] };
  const inBody: Path[] = [];
  // In YAML, `metricsOutage:` with nothing after it is null.
  const body = ACTIONS[kind].check(raw[kind] ?? {}, inBody);
  if (!body.ok) return { ok: false, problems: within([kind], body.problems) };
  for (const path of inBody) named.push([kind, ...path]);
  return { ok: true, value: { [kind]: body.value, ...(isImported && { imported: true }) } as Change };
}
