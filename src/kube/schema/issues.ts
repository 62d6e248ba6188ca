import type { z } from 'zod';
import {
  malformed,
  REQUIRED,
  show,
  unknownValue,
  within,
  type Cause,
  type Expected,
  type Path,
  type Problem,
} from './problem';

// Translates zod's issues into problems.

type Issue = z.core.$ZodIssue;

const EXPECTED_BY_TYPE: Partial<Record<string, Expected>> = {
  string: 'text',
  number: 'number',
  int: 'integer',
  boolean: 'boolean',
  array: 'list',
  tuple: 'point',
};

/** Schema options that name a union, for the message when a value matches none of its alternatives. */
export const expecting = (expected: Expected): { error: Expected } => ({ error: expected });

function wrongType(input: unknown, expected: Expected): Cause {
  if (input === undefined) return REQUIRED;
  const needsQuotes = expected === 'text' && (typeof input === 'number' || typeof input === 'boolean');
  const needsNone =
    (expected === 'number' || expected === 'integer') && typeof input === 'string' && /^\d+$/.test(input);
  return malformed(input, expected, needsQuotes ? [`"${input}"`] : needsNone ? [input] : []);
}

function causeOf(issue: Issue): Cause {
  const found = show(issue.input);
  switch (issue.code) {
    case 'custom':
      return issue.params as Cause;
    case 'invalid_type':
      return wrongType(issue.input, EXPECTED_BY_TYPE[issue.expected] ?? 'fields');
    case 'invalid_value':
      return issue.input === undefined ? REQUIRED : unknownValue(issue.input, issue.values.map(String));
    case 'too_small':
      if (issue.origin === 'array' && issue.minimum === 2) return malformed(issue.input, 'point');
      if (issue.origin === 'array' || issue.origin === 'string') return { code: 'empty', values: {} };
      return { code: 'too-small', values: { found, min: Number(issue.minimum) } };
    case 'too_big':
      if (issue.origin === 'array') return malformed(issue.input, 'point');
      return { code: 'too-large', values: { found, max: Number(issue.maximum) } };
    case 'invalid_union':
      return wrongType(issue.input, issue.message as Expected);
    default:
      return malformed(issue.input, 'fields');
  }
}

const isOtherAlternative = ({ code, path }: Issue): boolean =>
  path.length === 0 && (code === 'invalid_type' || code === 'unrecognized_keys');

/** The issues inside a bad key, or inside the alternative of a union that the value was meant to be. */
function innerIssues(issue: Issue): Issue[] | undefined {
  if (issue.code === 'invalid_key') return issue.issues;
  return issue.code === 'invalid_union' ? issue.errors.find((issues) => !issues.some(isOtherAlternative)) : undefined;
}

export function problemsOf(issues: Issue[]): Problem[] {
  return issues.flatMap((issue) => {
    const path = issue.path as Path;
    const inner = innerIssues(issue);
    return inner ? within(path, problemsOf(inner)) : [{ ...causeOf(issue), path }];
  });
}
