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
  'vpa-recommender',
  'vpa-updater',
  'vpa-admission',
  'api-validation',
  'rollouts',
  'pod-admission',
] as const;
export type SuiteName = (typeof SUITES)[number];

export const OWN_RECORDINGS = fileURLToPath(new URL('../../fixtures/conformance', import.meta.url));

/** A file in `suites/`. `check` runs one case through the engine and throws if the result is not the recorded one. */
interface Suite {
  check(recorded: unknown): void;
}

export interface SuiteResult {
  total: number;
  mismatches: { id: string; detail: string }[];
}

/** Null if the directory does not hold this suite. */
export async function replaySuite(name: SuiteName, directory: string): Promise<SuiteResult | null> {
  const path = join(directory, `${name}.jsonl`);
  if (!existsSync(path)) return null;
  const suite = (await import(`./suites/${name}.ts`)) as Suite;
  const result: SuiteResult = { total: 0, mismatches: [] };
  for (const [index, line] of readFileSync(path, 'utf8').split('\n').entries()) {
    if (line.trim() === '') continue;
    result.total++;
    let id = `line ${index + 1}`;
    try {
      const recorded = JSON.parse(line) as { id?: string };
      id = recorded.id ?? id;
      suite.check(recorded);
    } catch (error) {
      result.mismatches.push({ id, detail: error instanceof Error ? error.message : String(error) });
    }
  }
  return result;
}
