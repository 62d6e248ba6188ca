import { encodeReview } from '../src/analysis/tune-all/review';
import { tuneAll } from '../src/analysis/tune-all/tune-all';
import { shipmentOf } from '../src/kubectl/export-tuning';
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
  await page.reload();
  await expect(flow.getByRole('region', { name: 'mailer' })).toContainText('The load is flat', { timeout: 40_000 });
  await flow.getByRole('button', { name: 'Next: Back-test' }).click();
  await expect(flow.getByRole('region', { name: 'api' })).toContainText(/Replicas are off by 0\.\d+ on average/);
  await flow.getByRole('button', { name: 'Open the replay' }).click();
  await expect(page.locator('[data-chart=replicas]')).toContainText(/\d+ measured/);
  await playground.button('Pause').click();
  await page.reload();
  await expect(page.locator('[data-chart=replicas] .recharts-area-curve[name="measured/replicas/web"]')).toBeAttached();
});

test("a report's link is worked out again, also if its figures were changed", async ({ page }) => {
  const tuning = tuneAll({ ...quietCluster(), duration: 300 });
  const { review, today } = shipmentOf(tuning.today, tuning.today, [], tuning);
  const flow = page.getByRole('dialog', { name: 'Your cluster' });
  await page.goto(`./#${encodeReview(review, today)}`);
  await expect(flow).toContainText('got the same report');
  const answer = { ...review.answer, monthlyCost: { before: 12_345, after: 1 } };
  await page.goto(`./#${encodeReview({ ...review, answer }, today)}`);
  await expect(flow).toContainText(/got a different report.*12,345/);
  await page.reload();
  await expect(flow.getByRole('article')).toContainText(tuning.monthlyCost.before.toFixed(2));
  await expect(flow).not.toContainText('other measurements');
});
