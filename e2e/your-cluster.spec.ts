import { expect, test } from './support/playground';
import { quietCluster } from './support/scenarios';

test('the sample is fitted, back-tested, and replayed under its measurements', async ({ playground, page }) => {
  await playground.open(quietCluster(), 0);
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('button', { name: 'Measure…' }).click();
  const flow = page.getByRole('dialog', { name: 'Your cluster' });
  await flow.getByRole('button', { name: 'Try the sample' }).click();
  await flow.getByRole('button', { name: 'Next: Fit' }).click();
  await expect(flow.getByRole('region', { name: 'web' })).toContainText(/CPU per request\s*12ms/, { timeout: 40_000 });
  await expect(flow.getByRole('region', { name: 'mailer' })).toContainText('The load is flat');
  await flow.getByRole('button', { name: 'Next: Back-test' }).click();
  await expect(flow.getByRole('region', { name: 'api' })).toContainText(/Replicas are off by 0\.\d+ on average/);
  await flow.getByRole('button', { name: 'Open the replay' }).click();
  await expect(page.locator('[data-chart=replicas]')).toContainText(/\d+ measured/);
  await playground.button('Pause').click();
  await page.reload();
  await expect(page.locator('[data-chart=replicas] path[name="measured/replicas/web"]')).toBeAttached();
});
