import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { backtestRecording } from './backtests';
import { readCases } from './suites/whole-runs';

const page = readFileSync('docs/fidelity.md', 'utf8').replace(/\s+/g, ' ');
const runs = readCases('fixtures/conformance').filter(({ scenario }) => scenario.includes('HorizontalPodAutoscaler'));

test.each(runs)('the fidelity page states the back-test of $id', (run) => {
  const { perRequest, doubt, backtest, measured } = backtestRecording(run);
  if (!backtest) return expect(page).toContain(`\`${run.id}\` (\`${doubt}\`)`);
  const most = Math.max(...measured.replicas.map(([, pods]) => pods));
  expect(perRequest.value).toBeCloseTo(10, 1);
  expect(backtest.parting).toBeNull();
  return expect(page).toContain(
    `| \`${run.id}\` | ${most} | ${backtest.replicasMeanError.toFixed(2)} | ${backtest.replicasWorstError} |`,
  );
});
