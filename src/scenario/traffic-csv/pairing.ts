import type { Pairing } from './choices';
import type { Column } from './columns';

/** Words beside an app's name that still leave the column named after it: `web (req/s)`. */
const RATE_WORDS = /\(.*\)|\[.*\]|[ _:]+(?:req(?:uest)?s?(?:\/\w+)?|[rq]p[sm]|load|traffic|rate)$/g;
const LABEL_VALUE = /="?([\w./-]+)/g;

const baseName = (app: string): string => app.replace(/^.*\//, '');

/** Finds the one app that a text names, by its whole name or by the part after its namespace. */
function createAppFinder(apps: string[]): (text: string) => string | undefined {
  const byName = new Map<string, string | undefined>();
  for (const app of apps) byName.set(baseName(app), byName.has(baseName(app)) ? undefined : app);
  for (const app of apps) byName.set(app.includes('/') ? app : `default/${app}`, app).set(app, app);
  return (text) => {
    const lower = text.toLowerCase();
    const names = [lower.replace(RATE_WORDS, '').trim(), ...[...lower.matchAll(LABEL_VALUE)].map(([, value]) => value)];
    const named = new Set(names.map((name) => byName.get(name ?? '')).filter(Boolean));
    return named.size === 1 ? [...named][0] : undefined;
  };
}

/** Fills in the unambiguous pairings: a column or file named after an app, a single column, a single app. */
export function completePairings(given: Pairing[], columns: Column[], apps: string[], file: string): Pairing[] {
  const findApp = createAppFinder(apps);
  const named = columns.flatMap(({ name, captions }) => {
    const app = [name, ...captions].map(findApp).find(Boolean);
    return app ? { column: name, app } : [];
  });
  const isOneToOne = named.length > 0 && new Set(named.map(({ app }) => app)).size === named.length;
  if (isOneToOne && given.length === 0) return named;
  const usualApp = apps.length === 1 ? apps[0] : findApp(file.replace(/^.*[/\\]|\.\w+$/g, ''));
  return (given.length > 0 ? given : [{}]).map((pairing: Pairing) => {
    const asked = pairing.column?.toLowerCase();
    const spelt =
      columns.find(({ name }) => name === pairing.column) ?? columns.find(({ name }) => name.toLowerCase() === asked);
    const namedApp =
      named.find(({ column }) => column === spelt?.name)?.app ??
      (named[0] && !spelt && named.every(({ app }) => app === named[0]?.app) ? named[0].app : undefined);
    const app = pairing.app === undefined ? (namedApp ?? usualApp) : (findApp(pairing.app) ?? pairing.app);
    const evident =
      columns.length === 1 ? columns[0]?.name : isOneToOne ? named.find((each) => each.app === app)?.column : undefined;
    return { app, column: spelt?.name ?? pairing.column ?? evident };
  });
}
