import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inspectCaNode, inspectCaPod } from '../../src/engine/ca-gke/report';
import { runHash } from '../../src/engine/run-hash';
import { english } from '../../src/text/catalog';
import { explanationText } from '../../src/text/explain/explain';
import { propertyOptions, RANDOM_RUN_SECONDS, randomScenario } from '../support/random-scenarios';
import { Run } from '../support/run';

const SCAN_SECONDS = 10;
const scenarios = randomScenario({ calm: false });

test('skipping scans changes nothing that the autoscaler does', () => {
  let skipped = 0;
  fc.assert(
    fc.property(scenarios, (scenario) => {
      const [quick, thorough] = [new Run(scenario), new Run(scenario)];
      for (let time = SCAN_SECONDS; time <= RANDOM_RUN_SECONDS; time += SCAN_SECONDS) {
        const { report } = quick.world.ca;
        if (quick.to(time).world.ca.report === report) skipped++;
        thorough.world.ca.memory.settled = null;
        thorough.to(time);
      }
      const outcome = ({ world }) => [runHash(world), world.history.events, world.history.visibility];
      expect(outcome(quick)).toEqual(outcome(thorough));
    }),
    propertyOptions(15),
  );
  expect(skipped).toBeGreaterThan(0);
});

test('every node and every pod that the autoscaler has seen has its true reason', () => {
  fc.assert(
    fc.property(scenarios, (scenario) => {
      const run = new Run(scenario);
      for (let time = 100; time <= RANDOM_RUN_SECONDS; time += 100) {
        const { world } = run.to(time);
        const seen = [...world.pendingPods].filter(
          (pod) => world.ca.report.unschedulable.includes(pod) && pod.createdAt < time,
        );
        const findings = [
          ...seen.flatMap((pod) => inspectCaPod(world, pod)),
          ...world.registeredNodes.flatMap((node) => inspectCaNode(world, node)),
        ];
        for (const finding of findings) {
          const text = explanationText(finding, english);
          expect(text).not.toMatch(/undefined|NaN|Infinity|null/);
          if (world.ca.report.scaleUp === 'NoOptionsAvailable')
            expect(text).not.toMatch(/next scan|cluster may have at most [\d,]{5,} nodes/);
        }
      }
    }),
    propertyOptions(15),
  );
});
