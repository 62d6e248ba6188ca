import { readFileSync } from 'node:fs';
import { english } from '../src/text/catalog';
import { libraryScenario } from '../tests/support/run';
import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

test('the page says what an action did', async ({ playground, page }) => {
  await test.step('a typed load outlasts the script, may be full-width, and Ctrl+Z undoes it', async () => {
    await playground.open(libraryScenario('examples/flash-sale'), 30);
    await playground.select('web');
    const load = playground.knob('Load');
    await load.fill('２００');
    await load.press('Enter');
    await expect(page.locator('[data-toasts]')).toContainText('script no longer changes this load');
    await load.press('Control+z');
    await expect(load).toHaveValue('110');
    await load.press('Control+Shift+z');
    await expect(load).toHaveValue('200');
    await playground.goTo('3m');
    await expect(load).toHaveValue('200');
  });

  await test.step('a toast says when nothing happened, and Restart restores the time scale', async () => {
    const toasts = page.locator('[data-toasts]');
    await playground.open(quietCluster(), 60);
    await playground.set('web', { Replicas: '04' });
    await expect(toasts).toContainText('Nothing changed');
    expect(changesIn(await playground.share())).toEqual([]);
    await playground.button('Next decision').click();
    await expect(toasts).toContainText('No controller acts in the next');
    await playground.expectTime(60);
    const scrubber = page.getByRole('slider', { name: english.stage.timeline.label });
    const end = await scrubber.getAttribute('aria-valuemax');
    await playground.goTo('1d');
    await expect(scrubber).not.toHaveAttribute('aria-valuemax', String(end));
    await playground.button('Restart from 0:00').click();
    await expect(scrubber).toHaveAttribute('aria-valuemax', String(end));
  });
});

test('the inspector shows what runs', async ({ playground, page }) => {
  await test.step('forms refuse what cannot be meant, and an old node shows its own machine', async () => {
    const refused = async (values: Record<string, string>, message: string) => {
      await playground.fill(values);
      await playground.button('Apply', playground.dialog).click();
      await expect(playground.dialog.getByRole('alert')).toContainText(message);
    };
    await playground.open(quietCluster());
    await playground.press('web', /^Containers/);
    await refused({ 'Memory request': '512' }, 'such as 512Mi');
    await playground.button('Cancel', playground.dialog).click();
    await playground.press('main', /^Machine type/);
    await refused({ Zones: 'us-centrl1-a' }, 'Choose from us-central1-a');
    await refused({ Zones: 'us-central1-a', 'Resize to': '20' }, 'maximum of 6');
    await playground.submit({ 'Resize to': '', 'Machine type': 'e2-standard-8' });
    await expect(page.locator('[data-toasts]')).toContainText('machine type e2-standard-8');
    await expect(page.locator('[data-pool=main]')).toContainText('e2-standard-4 → e2-standard-8');
    await playground.listed('main-1').click();
    await expect(playground.card('main-1')).toContainText('One e2-standard-4 machine');
  });

  await test.step('the inspector shows the requests that the VPA gave the pods, beside the manifest’s', async () => {
    await playground.open(quietCluster());
    await playground.press('web', '+ VPA');
    await playground.submit({}, 'Add');
    await playground.goTo('1d');
    await expect(playground.knob('CPU request')).toHaveValue('500m');
    await expect(playground.knob('Memory request')).toHaveValue('512Mi');
    await expect(playground.controls).toContainText(/Its pods now request (?!500m)\d+m/);
  });
});

test('an HPA that was added to the cluster is exported only once it is removed', async ({ playground }) => {
  const [, hpa] = readFileSync('fixtures/cluster/app.yaml', 'utf8').split('---\n');
  await playground.open(quietCluster(), 60);
  await playground.paste(hpa);
  await playground.submit({}, 'Import');
  await playground.button('Export').click();
  await expect(playground.dialog).toContainText('No object has changed');
  await playground.button('Close', playground.dialog).click();
  // The count that it leaves behind is not exported.
  await playground.setLoad('web', 300);
  await playground.goTo('5m');
  await playground.expectReady('web', /of (?!4$)\d+$/);
  await playground.press('web', /^Metrics/);
  await playground.submit({}, 'Remove');
  await playground.button('Export').click();
  await expect(playground.dialog.locator('pre')).toHaveText('kubectl delete horizontalpodautoscaler web');
});

test('a baseline from another scenario is named, and plays no part in an export', async ({ playground }) => {
  await playground.open(libraryScenario('examples/flash-sale'));
  await playground.button('Compare').click();
  await playground.button('Pin as baseline').click();
  await playground.open(quietCluster());
  await playground.button('Compare').click();
  await expect(playground.dialog).toContainText(/The baseline is another scenario: “.*sale/i);
  await playground.button('Compare anyway').click();
  await playground.button('Export: Current').click({ timeout: 60_000 });
  await expect(playground.dialog).toContainText('No object has changed');
});

test('a baseline from before an import of pools does not export their deletion', async ({ playground, page }) => {
  await playground.open(quietCluster());
  await playground.button('Compare').click();
  await playground.button('Pin as baseline').click();
  await playground.paste(readFileSync('fixtures/cluster/describe.yaml', 'utf8'));
  await playground.submit({}, 'Import');
  await playground.showTab('YAML');
  await page.getByRole('textbox', { name: 'Scenario as YAML' }).press('ControlOrMeta+Home');
  await page.keyboard.insertText(`${readFileSync('fixtures/cluster/app.yaml', 'utf8').split('---\n')[1]}---\n`);
  await playground.button('Apply').click();
  await playground.button('Compare').click();
  await playground.button('Export: Baseline').click({ timeout: 60_000 });
  await playground.dialog.getByRole('tab', { name: 'gcloud' }).click();
  await expect(playground.dialog).toContainText('The cluster and its pools are as they were');
});
