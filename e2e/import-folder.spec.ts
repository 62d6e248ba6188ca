import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deploymentYaml } from '../tests/input/support';
import { expect, test } from './support/playground';
import { quietCluster } from './support/scenarios';

test('a dropped folder is read with its subfolders, and what stops it can be left out', async ({
  playground,
  page,
  browserName,
}, info) => {
  test.skip(browserName !== 'chromium', 'Only the DevTools protocol can drop a folder.');
  const folder = info.outputPath('shop');
  const files = {
    'cart.yaml': deploymentYaml('cart'),
    'services/billing/deployment.yaml': deploymentYaml('billing'),
    'README.md': '# Shop',
    'infra/main.tf': 'resource "google_container_cluster" "shop" {}',
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  await playground.open(quietCluster(), 60);
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 20, data });
  }

  const { dialog } = playground;
  await expect(dialog.getByRole('region', { name: 'Skipped' })).toContainText('shop/README.md');
  await expect(dialog.getByRole('region', { name: 'Refused' })).toContainText('shop/infra/main.tf');
  await expect(playground.button('Import', dialog)).toBeDisabled();
  await playground.button('Leave it out', dialog).click();
  await playground.submit({}, 'Import');
  await expect(playground.workload('cart')).toBeVisible();
  await expect(playground.workload('billing')).toBeVisible();
});
