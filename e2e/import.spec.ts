import { writeScenario } from '../src/scenario/write';
import { expect, manifestFixture, test } from './support/playground';
import { quietCluster } from './support/scenarios';

test.beforeEach(({ playground }) => playground.open(quietCluster(), 60));

test('files are imported', async ({ playground, page }) => {
  await test.step('picked files join the running cluster, and the report leads to their usage', async () => {
    await playground.button('Import').click();
    const files = ['02-helm-rendered.yaml', '09-keda-scaledobject.yaml'].map((name) => `fixtures/manifests/${name}`);
    await playground.dialog.locator('input[type=file]').setInputFiles(files);
    await expect(playground.dialog).toContainText('Nothing leaves your browser');
    await playground.submit({}, 'Import');
    await expect(page.locator('[data-target=workload]')).toHaveCount(3);
    await playground.button('Review them').click();
    await playground.button('Set usage').first().click();
    await playground.submit({ 'CPU per request': '25ms' });
    const { scenario } = await playground.share();
    expect(scenario.timeline.at(-1)).toMatchObject({ at: 60, app: { name: 'prod-gateway', cpuPerRequest: '25ms' } });
    expect(JSON.stringify(scenario)).not.toContain('MARKER-');
  });

  await test.step('a dropped scenario file opens as a new scenario', async () => {
    await page.evaluate(
      (text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], 'dropped.yaml'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      writeScenario({ ...quietCluster(), name: 'Dropped' }),
    );
    await expect(playground.dialog).toContainText('opens as a new one');
    await playground.submit({}, 'Import');
    await expect(playground.button('Scenario: Dropped')).toBeVisible();
  });
});

test('a failed import leaves the run and the pasted text as they were', async ({ playground, page }) => {
  const before = await playground.share();
  const template = manifestFixture('08-unrendered-helm.yaml');
  await playground.paste(template);
  await expect(playground.dialog).toContainText('helm template');
  await expect(playground.button('Import', playground.dialog)).toBeDisabled();
  await page.keyboard.press('Escape');
  expect(await playground.share()).toEqual(before);
  await playground.button('Import').click();
  await expect(playground.field('Manifests')).toHaveValue(template);
});

test('each paste adds to the ones before, in the box and on the page', async ({ playground, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const pod = (name: string) =>
    `apiVersion: v1\nkind: Pod\nmetadata: { name: ${name} }\nspec: { containers: [{ name: c }] }`;
  await playground.paste(pod('first'));
  await page.evaluate((text) => navigator.clipboard.writeText(text), pod('second'));
  await playground.field('Manifests').press('ControlOrMeta+V');
  await playground.paste(pod('third'));
  await page.keyboard.press('Escape');
  await playground.paste(pod('fourth'));
  await expect(playground.field('Manifests')).toHaveValue(
    ['first', 'second', 'third', 'fourth'].map(pod).join('\n---\n'),
  );
  await playground.button('Cancel').click();
  await playground.paste(pod('other'));
  await expect(playground.field('Manifests')).toHaveValue(pod('other'));
});
