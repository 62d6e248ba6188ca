import type { World } from '../engine/cluster/world';
import type { KubectlResult } from '../kubectl/result';
import { runKubectl } from '../kubectl/run';
import { english } from '../text/catalog';

// Loaded on first use, because it brings the YAML library and the catalog with it.

export { completeKubectl } from '../kubectl/complete';

export const answer = (world: World, line: string): KubectlResult => runKubectl(world, line, english);
