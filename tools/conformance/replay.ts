import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SUITES = [
  'hpa-decisions',
  'hpa-traces',
  'scheduler',
  'volume-binding',
  'pdb',
  'ca-scale-up',
  'ca-scale-down',
  'gke-price',
  'gke-new-pools',
  'gke-backoff',
  'vpa-recommender',
  'vpa-updater',
  'vpa-admission',
  'api-validation',
  'rollouts',
  'pod-admission',
  'whole-runs',
] as const;
export type SuiteName = (typeof SUITES)[number];

export const OWN_RECORDINGS = fileURLToPath(new URL('../../fixtures/conformance', import.meta.url));

/** A file in `suites/`. `check` runs one case through the engine and throws if the result is not the recorded one. */
interface Suite {
  check(recorded: unknown): void;
  /** For a suite that is not one file of JSON lines. Null if the directory does not hold it. */
  readCases?(directory: string): object[] | null;
}

export interface SuiteResult {
  total: number;
  mismatches: { id: string; detail: string }[];
}

const readLines = (path: string): string[] | null => (existsSync(path) ? readFileSync(path, 'utf8').split('\n') : null);

/** Null if the directory does not hold this suite. */
export async function replaySuite(name: SuiteName, directory: string): Promise<SuiteResult | null> {
  const suite = (await import(`./suites/${name}.ts`)) as Suite;
  const cases = suite.readCases ? suite.readCases(directory) : readLines(join(directory, `${name}.jsonl`));
  if (!cases) return null;
  const result: SuiteResult = { total: 0, mismatches: [] };
  for (const [index, entry] of cases.entries()) {
    if (typeof entry === 'string' && entry.trim() === '') continue;
    result.total++;
    let id = `line ${index + 1}`;
    try {
      const recorded = (typeof entry === 'string' ? JSON.parse(entry) : entry) as { id?: string };
      id = recorded.id ?? id;
      suite.check(recorded);
    } catch (error) {
      result.mismatches.push({ id, detail: error instanceof Error ? error.message : String(error) });
    }
  }
  return result;
}
