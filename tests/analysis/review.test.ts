import { expect, test } from 'vitest';
import { evidenceOf } from '../../src/analysis/tune-all/evidence';
import { decodeReview, encodeReview, isSameAnswer } from '../../src/analysis/tune-all/review';
import { tuneAll } from '../../src/analysis/tune-all/tune-all';
import { configurationOf, exportConfiguration } from '../../src/kubectl/export';
import { shipmentOf } from '../../src/kubectl/export-tuning';
import { decodeLink, packLink } from '../../src/scenario/link';
import { tuneAll as t } from '../../src/text/en/tune-all';
import { markdownOf, reportOf } from '../../src/text/explain/review';
import { deployment } from '../support/manifests';
import { buildScenario } from '../support/run';

const SKIPPED = ['hpa', 'machine-type', 'spot', 'mode'];
const shop = (web = {}) =>
  buildScenario(
    {
      duration: '19m',
      cluster: { nodePools: [{ name: 'main', nodes: 6 }] },
      apps: { web: { load: 30, cpuPerRequest: '10ms', memory: '200Mi', fitted: { cpuPerRequest: ['9ms', '11ms'] } } },
      measured: {
        'replicas/web': [
          ['0s', 3],
          ['10m', 5],
          ['19m', 5],
        ],
        'cpuUsed/web': [
          ['5m', 125],
          ['15m', 75],
        ],
      },
    },
    deployment('web', { replicas: 3, cpu: '2', memory: '2Gi', ...web }),
  );
const tuning = tuneAll({ ...shop(), name: 'a|b <i>' }, SKIPPED);
const { review, today } = shipmentOf(tuning.today, shop(), SKIPPED, tuning);

test('the evidence compares a replay with the measurements', () => {
  // Half of the minutes have two more pods. The replay uses 300m where 375m were measured.
  expect(evidenceOf(shop())).toEqual([
    { app: 'web', cpuPerRequestMs: 10, rangeMs: [9, 11], replicasMeanError: 1, cpuErrorPercent: expect.closeTo(20) },
  ]);
});

test('a link holds the report and what it can be worked out from', () => {
  const link = `https://example.com/#${encodeReview(review, today)}`;
  const again = tuneAll(decodeLink(link).scenario, decodeReview(link).skipped);
  expect(again.changes).not.toEqual([]);
  expect(isSameAnswer(decodeReview(link).answer, again)).toBe(true);
  expect(isSameAnswer({ ...review.answer, monthlyCost: { ...again.monthlyCost, after: 1 } }, again)).toBe(false);
  expect(decodeReview(packLink('{"answer":1}', 'r'))).toBeNull();
});

test('the Markdown keeps names as text, and fits in a pull request', () => {
  const markdown = markdownOf(reportOf(review, t), 'LINK', t);
  expect(markdown).toContain('## Tuning report: a\\|b \\<i\\>');
  expect(markdown).toContain('| web | 10ms, fitted (9ms to 11ms) | 1 | 20% |');
  expect(markdown).toMatch(/\(<LINK>\)[^]*tune today.yaml --all --until 19m --skip hpa,machine-type,spot,mode/);
  expect(markdownOf(reportOf(review, t), 'x'.repeat(70_000), t)).toContain('too long');
});

test('the export has what was changed before tuning, but not the count that a replay starts with', () => {
  const patchesFrom = (imported) => {
    const shipment = shipmentOf(shop(), imported, [], tuning);
    return [
      shipment.review.hasOwnChanges,
      exportConfiguration(configurationOf(shipment.origin), configurationOf(shop())).patches,
    ];
  };
  expect(patchesFrom(shop({ replicas: 4 }))).toEqual([false, '']);
  expect(patchesFrom(shop({ cpu: '1' }))).toEqual([true, expect.stringContaining('"cpu":"2"')]);
});
