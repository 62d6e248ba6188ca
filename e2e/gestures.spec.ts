import { podTemplateOf, type WorkloadManifest } from '../src/kube/manifests';
import type { Scenario } from '../src/scenario/scenario';
import { expectAccessible } from './support/axe';
import { Gestures } from './support/gestures';
import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

/** The quiet cluster with a second app, `api`, and a tainted pool, `spare`. Only `web` has load. */
function twoOfEach(): Scenario {
  const scenario = quietCluster();
  const api = JSON.parse(JSON.stringify(scenario.manifests[0]).replaceAll('"web"', '"api"')) as WorkloadManifest;
  podTemplateOf(api).spec.containers = [{ name: 'app', image: 'api', resources: { requests: { cpu: '100m' } } }];
  const spare = { name: 'spare', nodes: 1, taints: [{ key: 'team', value: 'data', effect: 'NoSchedule' as const }] };
  return {
    ...scenario,
    cluster: { ...scenario.cluster, nodePools: [...scenario.cluster.nodePools, spare] },
    apps: { ...scenario.apps, api: { cpuPerRequest: '1ms' } },
    manifests: [...scenario.manifests, api],
  };
}

const SPIKE = { load: { app: 'web', to: 500, for: '5m' } };
const TAINT = { taint: { pool: 'spare', key: 'dedicated', value: 'spare', effect: 'NoExecute' } };
const MOVE = { patch: { kind: 'Deployment', name: 'web' } };
const CALL = { app: { name: 'web', calls: [{ to: 'api' }] } };
const MOVES = 'moves 4 pods; adds a toleration for team=data:NoSchedule';

test.beforeEach(({ playground }) => playground.open(twoOfEach()));

test('by pointer', async ({ playground, page, context }) => {
  const gestures = new Gestures(page);
  const { hint, toast } = gestures;
  const [web, api] = [gestures.nameOf('workload', 'web'), gestures.nameOf('workload', 'api')];
  const node = gestures.target('node', 'main-1');

  await test.step('valid targets light up, and Escape cancels the drag', async () => {
    await gestures.dragOver(gestures.chip('Taint'), gestures.nameOf('pool', 'main'));
    await expect(hint).toContainText('evicts 8 pods that do not tolerate it');
    await expect(node).toHaveAttribute('data-drop', 'valid');
    await expect(gestures.target('workload', 'web')).not.toHaveAttribute('data-drop');
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await expect(page.locator('[data-drop], [data-aimed], [data-drop-hint]')).toHaveCount(0);
  });

  await test.step('a menu states the effect, and the toast has the command and Undo', async () => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await gestures.rightClick(node.getByText('node 1'));
    await expect(gestures.item('Drain')).toContainText('evicts 4 pods');
    await expectAccessible(page, 'a menu');
    await gestures.choose('Drain');
    await playground.button('Copy', toast).click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^kubectl drain main-1 /);
    await expect(node).not.toHaveAttribute('data-status', 'ready');
    await playground.button('Undo', toast).click();
    await expect(node).toHaveAttribute('data-status', 'ready');
  });

  await test.step('an app is dragged to a pool and to an app, but not into a cycle', async () => {
    await gestures.dragOver(web, gestures.target('node', 'spare-1'));
    await expect(hint).toContainText(MOVES);
    await page.mouse.up();
    await expect(toast).toContainText(/Run web on spare.*kubectl patch deployment web/);
    await gestures.dragOver(web, api);
    await expect(hint).toContainText('each request to web makes one to api');
    await page.mouse.up();
    await expect(gestures.target('call', 'web>api')).toBeAttached();
    await gestures.dragOver(api, web);
    await expect(hint).toContainText('would make a cycle: api → web → api');
    await page.mouse.up();
  });

  await test.step('chips are dropped, or clicked before their target', async () => {
    await gestures.dragOver(gestures.chip('Spike'), web);
    await expect(hint).toContainText('from 100 to 500');
    await page.mouse.up();
    await expect(toast).toContainText('500 rps');
    await expect(toast).not.toContainText('kubectl');
    await gestures.chip('Taint').click();
    await gestures.nameOf('pool', 'spare').click();
    await expect(toast).toContainText('gcloud container node-pools update spare');
    await gestures.dragOver(gestures.chip('Fault'), gestures.target('zone', 'us-central1-a'));
    await expect(hint).toContainText('loses 3 nodes');
    await page.mouse.up();
    await gestures.dragOver(gestures.chip('App or pool'), gestures.nameOf('pool', 'main'));
    await expect(hint).toContainText('Add a node pool');
    await page.mouse.up();
    await playground.submit({ Name: 'third' }, 'Add');
  });

  const changes = changesIn(await playground.share());
  expect(changes).toMatchObject([MOVE, CALL, SPIKE, TAINT, { loseZone: {} }, { pool: { name: 'third' } }]);
});

test('by keyboard', async ({ playground, page }) => {
  const gestures = new Gestures(page);
  const { hint, toast } = gestures;
  const { keyboard } = page;
  async function pick(label: string): Promise<void> {
    await expect(hint).toBeVisible();
    await expect(async () => {
      await keyboard.press('ArrowRight');
      expect(await hint.textContent()).toContain(label);
    }).toPass({ intervals: [50] });
    await keyboard.press('Enter');
    await expect(hint).toBeHidden();
  }

  await gestures.target('workload', 'web').focus();
  await keyboard.press('a');
  await pick('Run web on spare');
  await keyboard.press('a');
  await pick('Let web call api');
  await gestures.chip('Taint').press('Enter');
  await pick('Pool spare');

  const node = gestures.target('node', 'main-1');
  await node.focus();
  await keyboard.press('Shift+F10');
  await expect(page.getByRole('menu', { name: 'Node main-1' })).toBeVisible();
  await keyboard.press('Escape');
  await expect(node).toBeFocused();
  await keyboard.press('ContextMenu');
  await expect(gestures.item('Cordon')).toBeFocused();
  await keyboard.press('Enter');
  await expect(toast).toContainText('kubectl cordon main-1');

  await test.step('a list within a menu is entered and left with the arrows', async () => {
    await gestures.target('workload', 'web').focus();
    await keyboard.press('Shift+F10');
    await expect(gestures.item('Spike')).toBeFocused();
    await keyboard.press('ArrowDown');
    await expect(gestures.item('Load')).toBeFocused();
    await keyboard.press('ArrowRight');
    await expect(gestures.item('Ramp')).toBeFocused();
    await keyboard.press('ArrowLeft');
    await expect(gestures.item('Spike')).toBeFocused();
    await keyboard.press('Enter');
  });

  await test.step('the palette finds objects, actions, commands and lessons', async () => {
    await gestures.run('drain node 2');
    await expect(toast).toContainText('kubectl drain main-2');
    await gestures.run('pool spare');
    await expect(playground.card('spare')).toBeVisible();
    await gestures.run('theme dark');
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
    const changes = changesIn(await playground.share());
    expect(changes).toMatchObject([MOVE, CALL, TAINT, { cordon: { node: 'main-1' } }, SPIKE, { drain: {} }]);
    await keyboard.press('Control+k');
    await page.getByRole('combobox', { name: /^Find anything/ }).fill('nodes leave');
    await expect(page.getByRole('option', { name: 'How nodes leave' })).toBeVisible();
    await expectAccessible(page, 'the palette');
    await keyboard.press('Enter');
    await expect(page.locator('[data-guide]')).toBeVisible();
    await expect(gestures.chip('Fault')).toBeHidden();
  });
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('by touch', async ({ playground, page }) => {
    const gestures = new Gestures(page);
    const web = gestures.nameOf('workload', 'web');
    const node = gestures.target('node', 'main-1');
    await playground.dismissToast();

    await gestures.chip('Spike').tap();
    await expect(gestures.target('workload', 'web')).toHaveAttribute('data-drop', 'valid');
    await web.tap();
    await expect(gestures.hint).toContainText(/500.*Tap again to confirm/);
    await expect(gestures.toast).toBeHidden();
    await web.tap();
    await expect(gestures.toast).toContainText('500 rps');
    await gestures.expectToastClearOf(gestures.target('workload', 'web'));
    await playground.dismissToast();

    await gestures.longPress(node.getByText('1', { exact: false }).first());
    await gestures.item('Cordon').tap();
    await expect(gestures.toast).toContainText('kubectl cordon main-1');
    await gestures.expectToastClearOf(node);
    await playground.dismissToast();

    const taint = [gestures.chip('Taint'), web, gestures.nameOf('pool', 'main')];
    await gestures.touch(taint, () => expect(gestures.hint).toContainText('evicts 8 pods'));
    await playground.button('Undo', gestures.toast).tap();

    for (const [list, name, effect] of [
      ['Run on', 'spare', MOVES],
      ['Call', 'api', 'makes one to api'],
    ] as const) {
      await gestures.longPress(web);
      await gestures.item(list).tap();
      await expect(gestures.item(name)).toContainText(effect);
      await gestures.item(name).tap();
      await playground.dismissToast();
    }
    await page.setViewportSize({ width: 1280, height: 720 });
    expect(changesIn(await playground.share())).toMatchObject([SPIKE, { cordon: { node: 'main-1' } }, MOVE, CALL]);
  });
});
