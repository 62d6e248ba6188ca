import type { World } from '../engine/cluster/world';
import { presentValues } from '../engine/views/sample';
import { runKubectl } from '../kubectl/run';
import { isWithin } from '../scenario/bounds';
import type { Check } from '../scenario/lesson/lesson';
import type { CheckResult } from '../scenario/lesson/results';
import { english } from '../text/catalog';

function checkOutput(world: World, check: Check): CheckResult {
  const { kubectl, shows, lacks } = check;
  const { output, failed } = runKubectl(world, `kubectl ${kubectl}`, english);
  // Columns are padded to their widest cell, which an author cannot know.
  const lines = output.split('\n').map((line) => line.trim().replace(/\s+/g, ' '));
  const isShown = lines.some((line) => line.includes(shows ?? lacks ?? ''));
  // An error message may contain the expected text.
  return { check, holds: !failed && isShown === (shows !== undefined), value: null };
}

/** Checks the world without changing it. A reason counts if it was given at `since` or later. */
export function examine(world: World, checks: Check[], since: number): CheckResult[] {
  const values = presentValues(world);
  return checks.map((check) => {
    if (check.kubectl !== undefined) return checkOutput(world, check);
    if (check.series === undefined) {
      const holds = world.history.decisions.some(
        ({ reason, lastTime }) => reason === check.reason && lastTime >= since,
      );
      return { check, holds, value: null };
    }
    const value = values.get(check.series) ?? null;
    return { check, holds: isWithin(check, value), value };
  });
}
