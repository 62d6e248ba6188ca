import { manifest, podTemplate } from '../tests/support/manifests';
import { buildScenario } from '../tests/support/run';
import { expect, test } from './support/playground';
import { changesIn } from './support/scenarios';
import { explanation } from './support/stage';

const drainedJob = () =>
  buildScenario(
    {
      cluster: { nodePools: [{ name: 'main', nodes: 2 }] },
      apps: { work: { runtime: '1h', memory: '64Mi', startOn: ['main-2'] } },
      timeline: [{ at: '1m', drain: { node: 'main-2' } }],
    },
    manifest('Job', 'work', { backoffLimit: 0, template: podTemplate('work', { pod: { restartPolicy: 'Never' } }) }),
  );

test('a drained Job shows as failed, and a failure policy from the form runs it again', async ({
  playground,
  page,
}) => {
  await playground.open(drainedJob(), 120);
  await playground.select('work');
  await expect(playground.fact('Outcome')).toHaveText('BackoffLimitExceeded');
  await expect(explanation(page)).toContainText('work-1 was evicted');

  await playground.press('work', /^Containers/);
  await playground.dialog.getByText('When a pod fails').click();
  await playground.button('Add to Pod failure policy').click();
  await playground.button('Add to Pod failure policy').click();
  await playground.submit({ When: 'In', 'Exit codes': '137, 42', Action: 'FailJob' });
  const rules = [
    { action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget' }] },
    { action: 'FailJob', onExitCodes: { operator: 'In', values: [137, 42] } },
  ];
  expect(changesIn(await playground.share()).at(-1)).toMatchObject({
    patch: { patch: { spec: { podFailurePolicy: { rules } } } },
  });
  await playground.goTo('3m');
  await playground.expectReady('work', '1 of 1');
});
