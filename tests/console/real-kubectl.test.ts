import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listObjects } from '../../src/kubectl/objects';
import { comparable } from '../../tools/recorder/console/comparable.mjs';
import { askConsole, parseTranscript } from '../../tools/recorder/console/transcript.mjs';
import { parseScenario, Run } from '../support/run';

// The expected answers are those of kubectl 1.34.3. tools/recorder/README.md says how to record them again.

const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');
const scenario = parseScenario(read('cluster.yaml'));

const sessions = [];
for (const entry of parseTranscript(read('transcript.txt'))) {
  if (entry.continues) sessions.at(-1).entries.push(entry);
  else sessions.push({ title: entry.line.split('\n')[0], entries: [entry] });
}

// Most sessions only read, so they share a run.
let unchanged;

test.each(sessions)('$title', ({ entries }) => {
  const run = (unchanged ??= new Run(scenario).to(scenario.duration));
  for (const real of entries) {
    const answer = askConsole(run.world, real.line, real.late);
    const [expected, ours] = comparable(real.line, real, answer);
    // A difference that no longer occurs must have its note removed.
    if (real.excuse) expect(ours, real.line).not.toBe(expected);
    else expect(ours, real.line).toBe(expected);
    if (answer.changes.length === 0 || real === entries.at(-1)) continue;
    unchanged = undefined;
    run.act(...answer.changes);
  }
});

test('objects have the fields without which the API server refuses them', () => {
  const objects = listObjects(new Run(scenario).to(scenario.duration).world, ['all', 'nodes', 'pdb']);
  const find = (kind, name) => objects.find((each) => each.kind === kind && each.metadata.name.startsWith(name));
  const uids = objects.map(({ metadata }) => metadata.uid);
  expect(new Set(uids).size).toBe(objects.length);
  // A ReplicaSet may go before its last pod has stopped.
  const owners = objects.flatMap(({ metadata }) =>
    metadata.deletionTimestamp ? [] : (metadata.ownerReferences ?? []),
  );
  expect(uids).toEqual(expect.arrayContaining(owners.map(({ uid }) => uid)));

  const { selector, template } = find('ReplicaSet', 'leaky').spec;
  expect(template.metadata.labels).toEqual(selector.matchLabels);
  expect(template.spec.containers[1].readinessProbe).toHaveProperty('tcpSocket');
  expect(find('Pod', 'pdcsi-node').spec.containers[0]).toHaveProperty('image');
  expect(find('PodDisruptionBudget', 'web').status.conditions[0]).toHaveProperty('lastTransitionTime');
  expect(find('Job', 'once').status).toMatchObject({
    startTime: '2026-01-05T00:00:00Z',
    completionTime: '2026-01-05T00:01:00Z',
    conditions: [{ type: 'SuccessCriteriaMet' }, { type: 'Complete' }],
  });
});
