import type { z } from 'zod';
import { MOST_PROBLEMS } from './limits';
import { show, type Cause, type Path } from './problem';

/** Reports one problem, at a path below the value being checked. */
export type Report = (cause: Cause, ...path: Path) => void;

/** Adds a rule to a schema. It runs only on values whose parts are all valid. */
export function ruled<Schema extends z.ZodType>(
  schema: Schema,
  rule: (value: z.output<Schema>, report: Report) => void,
): Schema {
  return schema.check(({ value, issues }) => {
    if (issues.length > 0) return;
    rule(value, (cause, ...path) => {
      if (issues.length < MOST_PROBLEMS) issues.push({ code: 'custom', input: value, params: cause, path });
    });
  });
}

const given = <T extends object>(value: T, fields: readonly (keyof T & string)[]): string[] =>
  fields.filter((field) => value[field] !== undefined);

export function atMostOne<T extends object>(value: T, fields: readonly (keyof T & string)[], report: Report): void {
  const present = given(value, fields);
  if (present[1] !== undefined) report({ code: 'only-one', values: { fields: present } }, present[1]);
}

export function atLeastOne<T extends object>(value: T, fields: readonly (keyof T & string)[], report: Report): void {
  if (given(value, fields).length === 0) report({ code: 'one-needed', values: { fields: [...fields] } });
}

export function exactlyOne<T extends object>(value: T, fields: readonly (keyof T & string)[], report: Report): void {
  atLeastOne(value, fields, report);
  atMostOne(value, fields, report);
}

export function minAboveMax(min: string | number, max: string | number): Cause {
  return { code: 'min-above-max', values: { min: String(min), max: String(max) } };
}

export function noDuplicates(names: readonly string[], report: Report, pathOf: (index: number) => Path): void {
  const seen = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (seen.has(name)) report({ code: 'duplicate', values: { found: show(name) } }, ...pathOf(index));
    seen.add(name);
  }
}
