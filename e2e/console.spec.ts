import type { Page } from '@playwright/test';
import { expectAccessible } from './support/axe';
import { expect, test, type Playground } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

async function openConsole(playground: Playground, page: Page) {
  await playground.open(quietCluster(), 60);
  await page.getByRole('tab', { name: 'kubectl' }).click();
  const input = page.getByLabel('kubectl command');
  const log = page.getByRole('log', { name: 'Console output' });
  const run = async (line: string, answer: string | RegExp) => {
    await input.fill(line);
    await input.press('Enter');
    await expect(log.locator('pre').last()).toContainText(answer);
  };
  return { input, log, run };
}

test('a command changes the run as a control does, and can be undone', async ({ playground, page }) => {
  const { run } = await openConsole(playground, page);
  await run('kubectl scale deployment web --replicas=6', 'deployment.apps/web scaled');
  await playground.goTo('2m');
  await expect(playground.workload('web').getByTitle('6 of 6 pods ready')).toBeVisible();
  await run('get deploy', /web\s+6\/6\s+6\s+6\s+2m/);
  await run('scale deployment wbe --replicas=1', 'deployments.apps "wbe" not found');
  expect(changesIn(await playground.share())).toEqual([{ scale: { app: 'web', replicas: 6 } }]);

  await playground.goTo('30s');
  await run('get deploy', /web\s+4\/4/);
  await playground.goTo('2m');
  await page.getByRole('banner').getByRole('button', { name: /^Undo/ }).click();
  await expect(playground.workload('web').getByTitle('4 of 4 pods ready')).toBeVisible();

  await test.step('the visibility log shows a scale-up as JSON', async () => {
    await run('scale deploy web --replicas=20', 'scaled');
    await playground.goTo('3m');
    await playground.button('Visibility log').click();
    const entries = JSON.parse(await playground.dialog.getByRole('region').innerText());
    const scaleUps = entries.flatMap((entry) => entry.decision?.scaleUp?.increasedMigs ?? []);
    // Seven 500m pods fit on a node, so the other six need one more.
    expect(scaleUps).toMatchObject([{ mig: { nodepool: 'main' }, requestedNodes: 1 }]);
  });
});

test('Tab completes, the arrows recall, and the keyboard is never trapped', async ({ playground, page }) => {
  const { input, log, run } = await openConsole(playground, page);
  await input.fill('kubectl cord');
  await input.press('Tab');
  await expect(input).toHaveValue('kubectl cordon ');
  await input.press('Tab');
  await expect(input).toHaveValue('kubectl cordon main-');
  await expect(page.getByRole('status', { name: 'Completions' }).locator('span')).toHaveText(['main-1', 'main-2']);
  await run('cordon main-2', 'node/main-2 cordoned');
  await run('get nodes', /main-2\s+Ready,SchedulingDisabled/);

  await page.getByRole('tab', { name: 'Decisions' }).click();
  await page.getByRole('tab', { name: 'kubectl' }).click();
  await expect(log).toContainText('node/main-2 cordoned');
  await input.fill('half typed');
  for (const [key, line] of [
    ['ArrowUp', 'get nodes'],
    ['ArrowUp', 'cordon main-2'],
    ['ArrowDown', 'get nodes'],
    ['ArrowDown', 'half typed'],
  ]) {
    await input.press(key);
    await expect(input).toHaveValue(line);
  }
  await input.press('Shift+Tab');
  await expect(log).toBeFocused();
});

test('a here-document is typed line by line, and typed text stays text', async ({ playground, page }) => {
  const { input, log, run } = await openConsole(playground, page);
  await input.focus();
  await page.keyboard.type(
    'kubectl apply -f - <<EOF\napiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: { name: web }\n',
  );
  await page.keyboard.type('spec: { minAvailable: 3, selector: { matchLabels: { app: web } } }\nEOF\n');
  await expect(log).toContainText('poddisruptionbudget.policy/web created');
  await run('get pdb', /web\s+3\s+N\/A\s+1/);
  await run('"<b>logs</b>"', '"<b>logs</b>" is not supported here');
  await expect(log).toContainText('rollout restart');
  await expectAccessible(page, 'console', '[data-panel=side]');
});
