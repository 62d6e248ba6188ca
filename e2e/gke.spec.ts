import { libraryScenario } from '../tests/support/run';
import { expect, test } from './support/playground';

test('a pool is upgraded, and its workloads are compared with Autopilot and moved there', async ({
  page,
  playground,
}) => {
  await playground.open({ ...libraryScenario('examples/node-upgrade'), duration: 600, timeline: [], expect: [] });
  await playground.press('general', /^Machine type/);
  await playground.dialog.getByText('Upgrade settings').click();
  await playground.submit({ 'Max surge': '2' });
  await playground.button(/^Actions for/, playground.controls).click();
  const upgrade = page.getByRole('menuitem', { name: /^Upgrade/ });
  await upgrade.hover();
  await expect(page.getByText('replaces 3 nodes, with up to 2 extra')).toBeVisible();
  await upgrade.click();
  await expect(page.locator('[data-node][data-status=upgrading]')).toHaveCount(2);

  await playground.button('Compare').click();
  await playground.button('Compare with Autopilot').click();
  await expect(playground.dialog).toContainText('The baseline runs on Autopilot');
  // A budget holds the last old node, so Standard pays for four.
  await expect(page.locator('[data-figure=costPerHour]')).toContainText(/\$0\.329.*\$0\.536/);
  await page.keyboard.press('Escape');

  await playground.set('Cluster', { Mode: 'autopilot' });
  await expect(page.locator('[data-pool]').first()).toContainText('general-purpose');
  await expect(playground.knob('Profile')).toBeHidden();
  await playground.button(/^Undo/).first().click();
  await expect(playground.knob('Mode')).toHaveValue('standard');
});

test('a class is added, used for an app, and given a buffer, without YAML', async ({ page, playground }) => {
  await playground.open({ ...libraryScenario('examples/one-app'), duration: 900, timeline: [], expect: [] });
  await playground.more('Cluster', 'Add a compute class');
  await playground.fill({ 'Machine type': 'n2-standard-4' });
  await playground.button('Add', playground.dialog).last().click();
  await expect(playground.dialog).toContainText(/machineType.*machineFamily/);
  await playground.submit({ 'Machine family': '' }, 'Add');

  await playground.more('thrifty', 'Use for an app', 'web');
  await playground.goTo('6m');
  await expect(page.locator('[data-priority="1"]')).toContainText(/[1-9] nodes?/);
  await expect(page.locator('[data-priority="2"]')).toContainText('n2-standard-4');

  await playground.button(/^Buffer for web/, playground.controls).click();
  await playground.submit({ 'Spare pods': '3' }, 'Add');
  await playground.button('Buffer for web 3', playground.controls).click();
  await playground.submit({ 'Spare pods': '5' });
  await expect(playground.button('Buffer for web 5', playground.controls)).toBeVisible();
});
