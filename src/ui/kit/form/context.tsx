import { createContext, use, type ReactNode } from 'react';
import { startsWith, toPath, valueAt, withValue, type At, type Path } from './draft';

export interface FieldProblem {
  path: Path;
  message: string;
}

interface FormState {
  draft: unknown;
  update: (change: (draft: unknown) => unknown) => void;
  problems: FieldProblem[];
  scope: Path;
}

export const FormContext = createContext<FormState>({ draft: {}, update: () => {}, problems: [], scope: [] });

/** Makes the paths of the fields inside it relative. Its object is kept even if all of them are emptied. */
export function Scope({ at, children }: { at: At; children: ReactNode }): ReactNode {
  const form = use(FormContext);
  return <FormContext value={{ ...form, scope: [...form.scope, ...toPath(at)] }}>{children}</FormContext>;
}

interface Binding {
  value: unknown;
  set: (value: unknown) => void;
  /** The error for this value or anything inside it. */
  error: string | undefined;
  /** The error for this value only, for a group whose fields show their own errors. */
  ownError: string | undefined;
}

export function useField(at: At): Binding {
  const { draft, update, problems, scope } = use(FormContext);
  const path = [...scope, ...toPath(at)];
  const inside = problems.filter((problem) => startsWith(problem.path, path));
  return {
    value: valueAt(draft, path),
    set: (value) => update((current) => withValue(current, path, value, scope.length)),
    error: inside[0]?.message,
    ownError: inside.find((problem) => problem.path.length === path.length)?.message,
  };
}

/** A value by its path from the top of the draft, whatever the scope. */
export const useDraftValue = (at: At): unknown => valueAt(use(FormContext).draft, at);
