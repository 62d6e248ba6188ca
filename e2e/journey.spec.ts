import { runHash } from '../src/engine/run-hash';
import { libraryScenario, Run } from '../tests/support/run';
import { expect, manifestFixture, Playground, test } from './support/playground';

test('from pasted manifests to a link that reproduces the run', async ({ playground, page, browser }) => {
  const readyNodes = playground.nodes().and(page.locator(':not([data-status=booting])'));

  await test.step('the first visit plays an example in which something scales', async () => {
    await page.goto('./');
    await expect(playground.button('Scenario: One app')).toBeVisible();
    await expect(playground.button('Speed: 30×')).toBeVisible();
    await expect(playground.workload('web').getByTitle(/of [1-9]\d pods ready/)).toBeVisible();
    await playground.button('Pause').click();
  });

  await test.step('paste the bundle', async () => {
    await playground.paste(manifestFixture('01-demo-bundle.yaml'));
    await expect(playground.dialog.getByRole('region', { name: 'Imported' }).getByRole('listitem')).toHaveCount(2);
    await expect(playground.dialog.getByRole('region', { name: 'Skipped' }).getByRole('listitem')).toHaveCount(3);
    await expect(playground.dialog.getByRole('radio', { name: 'Start a new cluster' })).toBeChecked();
    await playground.submit({}, 'Import');
    await expect(playground.workload('basket-store')).toBeVisible();
    await playground.goTo('1m');
    await playground.expectReady('basket-store', '2 of 2');
    await expect(readyNodes).toHaveCount(2);
  });

  await test.step('add an HPA and raise the load', async () => {
    await playground.press('storefront', '+ HPA');
    await playground.submit({ 'Max replicas': '70', Target: '50' }, 'Add');
    await playground.setLoad('storefront', 600);
  });

  await test.step('pods go Pending and a node arrives', async () => {
    const pending = page.locator('[data-pending] [data-pod]').first();
    for (let seconds = 90; !(await pending.isVisible()); seconds += 30) {
      expect(seconds).toBeLessThan(900);
      await playground.goTo(`${seconds}s`);
    }
    await playground.goTo('20m');
    await playground.expectReady('storefront', '70 of 70');
    await expect(readyNodes).toHaveCount(3);
  });

  await test.step('taint a pool, and give a workload the matching affinity and toleration', async () => {
    await playground.more('Cluster', 'Add a node pool');
    await playground.submit({ Name: 'baskets', Nodes: '0' }, 'Add');
    await playground.press('baskets', 'Add a taint');
    await playground.submit({ Key: 'team', Value: 'basket' }, 'Add');
    await playground.press('baskets', 'Add a label');
    await playground.submit({ Key: 'team', Value: 'basket' }, 'Add');
    await expect(playground.button('Remove team=basket')).toBeVisible();
    await playground.press('basket-store', /^Node affinity/);
    await playground.button('Require team=basket').click();
    await page.getByRole('tab', { name: 'Tolerations' }).click();
    await playground.button('Tolerate team=basket:NoSchedule').click();
    await playground.submit();
    await playground.goTo('30m');
    await expect(playground.nodes('baskets').locator('[data-pod^=basket-store][data-status=ready]')).toHaveCount(2);
    await expect(playground.nodes('baskets').locator('[data-pod^=storefront]')).toHaveCount(0);
    await expect(readyNodes).toHaveCount(4);
  });

  await test.step('lower the load and the cluster shrinks', async () => {
    await playground.setLoad('storefront', 5);
    await playground.goTo('80m');
    // An assumed pool keeps the two nodes that it started with.
    await expect(readyNodes).toHaveCount(3);
  });

  await test.step('a fresh profile finds the identical state', async () => {
    const sent = await playground.share();
    expect(sent.url.length).toBeLessThan(2000);
    const profile = await browser.newContext();
    const receiver = new Playground(await profile.newPage());
    await receiver.page.goto(sent.url);
    await receiver.ready();
    await receiver.expectTime(80 * 60);
    await expect(receiver.button('Play')).toBeVisible();
    const podsOn = ({ page }: Playground) =>
      page.locator('[data-pod]').evaluateAll((pods) => pods.map((pod) => pod.getAttribute('data-pod') ?? '').sort());
    await expect.poll(() => podsOn(receiver)).toEqual(await podsOn(playground));
    expect(await receiver.share()).toMatchObject({ hash: sent.hash, scenario: sent.scenario, time: sent.time });
    expect(runHash(new Run(sent.scenario).to(sent.time).world)).toBe(sent.hash);
    await profile.close();
  });
});

test('examples have the same run hash as in Node @every-browser', async ({ playground }) => {
  for (const [example, time] of Object.entries({ 'flash-sale': 1800, 'a-week': 86_400, 'queue-on-spot': 3600 })) {
    const scenario = libraryScenario(`examples/${example}`);
    await playground.open(scenario, time);
    expect((await playground.share()).hash, example).toBe(runHash(new Run(scenario).to(time).world));
  }
});
