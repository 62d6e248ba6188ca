import { expect, test } from './support/playground';
import { quietCluster } from './support/scenarios';
import { explanation } from './support/stage';

test('a Rollout made in the form pauses at its canary step, and Why offers to finish it', async ({
  playground,
  page,
}) => {
  await playground.open(quietCluster());
  await playground.more('Cluster', 'Add another kind', 'Rollout');
  await playground.button('Add to Canary steps').click();
  await playground.button('Add to Canary steps').click();
  await playground.fill({ Step: 'pause', Duration: '' });
  await playground.submit({}, 'Add');
  await playground.goTo('2m');
  await playground.press('app', /^Containers/);
  await playground.submit({ 'CPU request': '300m' });
  await playground.goTo('5m');
  await expect(explanation(page)).toContainText('app: canary update');
  await expect(explanation(page)).toContainText('paused until someone promotes it');
  await expect(explanation(page)).toContainText('Remove the canary steps');
});
