import { formatSelector, type LabelRequirement, type LabelSelector } from '../kube/selectors';
import { fail } from './error';
import { compareText, NONE } from './printers';

const KEY = String.raw`([\w./-]+)`;
const PRESENCE = new RegExp(`^(!?)${KEY}$`);
const EQUALITY = new RegExp(String.raw`^${KEY}\s*(!=|==?)\s*([\w.-]*)$`);
const SET = new RegExp(String.raw`^${KEY}\s+(in|notin)\s*\(([\w.,\s-]*)\)$`);

function parseRequirement(text: string): LabelRequirement {
  const [, negated, present] = PRESENCE.exec(text) ?? [];
  if (present) return { key: present, operator: negated ? 'DoesNotExist' : 'Exists' };
  const [, key, operator, values = ''] = EQUALITY.exec(text) ?? SET.exec(text) ?? [];
  if (!key) fail(`error: unable to parse requirement: "${text}"`);
  const excludes = operator === '!=' || operator === 'notin';
  return { key, operator: excludes ? 'NotIn' : 'In', values: values.split(',').map((value) => value.trim()) };
}

/** As kubectl prints a selector: its terms in the order of their keys, and their values in order too. */
export function formatLabelQuery({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string {
  const terms = [
    ...Object.entries(matchLabels).map(([key, value]) => ({ key, text: `${key}=${value}` })),
    ...matchExpressions.map((term) => ({
      key: term.key,
      text: formatSelector({ matchExpressions: [{ ...term, values: term.values?.toSorted() }] }),
    })),
  ];
  terms.sort((a, b) => compareText(a.key, b.key));
  return terms.map(({ text }) => text).join() || NONE;
}

/** The argument of `-l`: `app=web,tier in (a,b),!canary`. */
export function parseLabelQuery(query: string): LabelSelector {
  const requirements = query.match(/(?:[^,(]|\([^)]*\)?)+/g) ?? [];
  return { matchExpressions: requirements.map((text) => parseRequirement(text.trim())) };
}
