import type { World } from '../engine/cluster/world';
import type { KubectlResult } from '../kubectl/result';
import { runKubectl } from '../kubectl/run';
import type { Language } from '../scenario/lesson/words';
import { loadCatalog } from '../text/languages';

// Loaded on first use, because it brings the YAML library and the catalog with it.

export { completeKubectl } from '../kubectl/complete';

export async function answer(currentWorld: () => World, line: string, language: Language): Promise<KubectlResult> {
  const catalog = await loadCatalog(language);
  return runKubectl(currentWorld(), line, catalog);
}
