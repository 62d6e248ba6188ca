import type { Subject } from '../../src/engine/history/decision';
import { inspect } from '../../src/engine/views/inspect';
import { english } from '../../src/text/catalog';
import { explain } from '../../src/text/explain/explain';
import { buildScenario, Run } from '../support/run';

export const ZONES = ['us-central1-a', 'us-central1-b', 'us-central1-c'];

/** An e2-standard-4 pool has 3920m allocatable per node. */
export const pool = (
  name: string,
  nodes: number | object,
  minNodes: number,
  maxNodes: number,
  more?: object,
): object => ({
  name,
  machineType: 'e2-standard-4',
  nodes,
  autoscaling: { minNodes, maxNodes },
  ...more,
});

/** Without system pods, unless `cluster` asks for them. */
export function start(cluster: object, manifests: object[] = [], spec?: object): Run {
  return new Run(buildScenario({ cluster: { systemPods: 'none', ...cluster }, ...spec }, ...manifests));
}

/** Does what a click on that remedy in the Why panel does. */
export function applyRemedy(run: Run, subject: Subject, wording: RegExp): Run {
  const remedies = inspect(run.world, subject).findings.flatMap((finding) => explain(finding, english).remedies ?? []);
  const changes = remedies.find(({ text }) => wording.test(text))?.changes;
  if (!changes) throw new Error(`No such remedy among: ${remedies.map(({ text }) => text).join(' | ')}`);
  return run.act(...changes);
}

export function pendingPod(run: Run, app: string): Subject {
  const pod = run.pods(app).find(({ node }) => !node);
  if (!pod) throw new Error(`No pod of ${app} is Pending`);
  return { kind: 'pod', name: pod.name };
}

export const whyPending = (run: Run, app: string): string => run.why('pod', pendingPod(run, app).name);

/** The visibility log's entries of one kind, such as `decision.scaleUp`. */
export function logged(run: Run, path: string): { time: number; entry: unknown }[] {
  return run.world.history.visibility.flatMap(({ time, payload }) => {
    const entry = path
      .split('.')
      .reduce<unknown>((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], payload);
    return entry === undefined ? [] : [{ time, entry }];
  });
}

export const newPools = (run: Run) =>
  [...run.world.pools.values()].filter((each) => each.autoProvisioned).map(({ spec }) => spec);

export const eventTimes = (run: Run, text: string): number[] =>
  run.world.history.events.filter(({ message }) => message.includes(text)).map(({ time }) => time);

export function nodesByZone(run: Run): number[] {
  return ZONES.map((name) => [...run.world.nodes.values()].filter(({ zone }) => zone === name).length);
}
