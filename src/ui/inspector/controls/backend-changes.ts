import type { Change } from '../../../scenario/actions';
import type { AppSpec } from '../../../scenario/app-spec';

export const callersOf = (name: string, apps: Record<string, AppSpec>): string[] =>
  Object.keys(apps).filter((app) => apps[app]?.calls?.some(({ to }) => to === name));

/** The calls to it end too, or they would all fail. */
export function backendRemoval(name: string, apps: Record<string, AppSpec>): Change[] {
  const endedCalls = callersOf(name, apps).map((app): Change => {
    const calls = apps[app]?.calls?.filter(({ to }) => to !== name) ?? [];
    return { app: { name: app, calls: calls.length > 0 ? calls : null } };
  });
  return [...endedCalls, { delete: { kind: 'Backend', name } }];
}
