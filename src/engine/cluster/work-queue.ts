import type { Workload, World } from './world';

/** Asks for the workload's controller to run, unless it is already waiting to. */
export function enqueue({ workQueue }: World, workload: Workload): void {
  if (workload.isQueued) return;
  workload.isQueued = true;
  workQueue.push(workload);
}
