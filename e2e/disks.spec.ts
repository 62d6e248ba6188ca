import { statefulSet } from '../tests/support/manifests';
import { buildScenario } from '../tests/support/run';
import { expect, test } from './support/playground';
import { explanation } from './support/stage';

test('a disk added in the form ties its pod to a zone', async ({ playground, page }) => {
  const nodePools = [
    { name: 'east', zones: ['us-central1-a'], nodes: 1 },
    { name: 'west', zones: ['us-central1-b'], nodes: 1 },
  ];
  const timeline = [
    { at: 0, cordon: { pool: 'west' } },
    { at: 120, uncordon: { pool: 'west' } },
    { at: 180, drain: { pool: 'east' } },
  ];
  await playground.open(buildScenario({ cluster: { nodePools }, timeline }, statefulSet('db')));
  await playground.press('db', /^Containers/);
  await playground.button(/Add.*Disks/, playground.dialog).click();
  await playground.submit({ Size: '20Gi', 'Storage class': 'premium-rwo' });
  await playground.goTo('5m');
  await playground.listed('db-0').click();
  await expect(playground.controls.getByRole('listitem').last()).toHaveText(
    'data-db-0us-central1-aZonal disk · 20Gi · premium-rwo',
  );
  await expect(explanation(page)).toContainText('the pod’s disk can be used only in us-central1-a');
  await expect(explanation(page)).toContainText('Uncordon east-1');
});
