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
  const details = page.getByRole('tabpanel', { name: 'Details' });
  await page.getByRole('tab', { name: 'Details' }).click();
  await playground.button(/^db-0/, details).click();
  await expect(details.getByRole('listitem')).toHaveText('data-db-0us-central1-aZonal disk · 20Gi · premium-rwo');
  await page.getByRole('tab', { name: 'Why' }).click();
  await expect(explanation(page)).toContainText('the pod’s disk can be used only in us-central1-a');
  await expect(explanation(page)).toContainText('Uncordon east-1');
});
