import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import { toSeconds } from '../../src/kube/duration';
import { decodeLink, encodeLink, type SharedRun } from '../../src/scenario/link';
import type { Scenario } from '../../src/scenario/scenario';
import { english } from '../../src/text/catalog';
import { test as base } from './tab';

export const manifestFixture = (name: string): string => readFileSync(`fixtures/manifests/${name}`, 'utf8');

/** The page, driven as a person would. Time moves only through `goTo`, so nothing depends on the machine's speed. */
export class Playground {
  readonly page: Page;
  readonly dialog: Locator;
  /** The Inspect tab. */
  readonly controls: Locator;
  readonly clock: Locator;
  readonly settingsMenu: Locator;

  constructor(page: Page) {
    this.page = page;
    this.dialog = page.getByRole('dialog');
    this.controls = page.locator('[data-inspector]');
    this.clock = page.locator('[data-time]').first();
    this.settingsMenu = this.button(english.shell.top.more);
  }

  button(name: string | RegExp, within: Page | Locator = this.page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  /** The inspector, while this workload, this pool or `Cluster` is selected. */
  card(name: string): Locator {
    return this.controls.filter({ has: this.page.getByRole('heading', { name, exact: true, level: 2 }) });
  }

  /** The row that selects a workload, pool, node or pod, where the inspector lists it. */
  listed(name: string): Locator {
    return this.controls.locator('li > button').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** A knob of the selection. */
  knob(label: string): Locator {
    return this.controls.getByLabel(label, { exact: true });
  }

  /** The figure beside this label in the inspector. */
  fact(label: string): Locator {
    return this.controls.locator(`dt:text-is("${label}") + dd`);
  }

  /** Selects the workload, and expects so many Ready pods, such as `4 of 6`. */
  async expectReady(app: string, pods: string | RegExp): Promise<void> {
    await this.select(app);
    await expect(this.fact('Ready')).toHaveText(pods);
  }

  /** A workload in the graph. */
  workload(app: string): Locator {
    return this.page.locator(`[data-workload="${app}"]`);
  }

  /** Nodes in the graph, with their pods inside, whose names begin with `prefix`. */
  nodes(prefix = ''): Locator {
    return this.page.locator(`[data-target="node"]${prefix && `[data-node^="${prefix}"]`}`);
  }

  async ready(): Promise<void> {
    await expect(this.page.locator('main [data-pool], main [data-workload]').first()).toBeAttached();
  }

  async expectTime(seconds: number): Promise<void> {
    await expect(this.clock).toHaveAttribute('data-time', String(seconds));
    await expect(this.clock).toHaveAttribute('aria-busy', 'false');
  }

  /** Opens the scenario through a link, paused at `time`. */
  async open(scenario: Scenario, time = 0): Promise<void> {
    await this.page.goto(`./#${encodeLink({ scenario, time })}`);
    // The link leaves the address as it opens. Until then the page may show an earlier scenario.
    await expect(this.page).not.toHaveURL(/#/);
    await this.ready();
    await this.expectTime(time);
  }

  /** Pauses at a moment such as `12m`. */
  async goTo(time: string): Promise<void> {
    await this.clock.click();
    await this.submit({ Time: time }, 'Go');
    await this.expectTime(toSeconds(time));
  }

  async choose(menu: Locator, item: string | RegExp): Promise<void> {
    await menu.click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  fromScenarioMenu(item: string): Promise<void> {
    return this.choose(this.button(/^Scenario:/), item);
  }

  fromSettingsMenu(item: string): Promise<void> {
    return this.choose(this.settingsMenu, item);
  }

  async showTab(name: 'Inspect' | 'Decisions' | 'YAML' | 'kubectl'): Promise<void> {
    // On a phone, the sheet may hold the charts or a lesson instead.
    const opener = this.page.getByRole('button', { name: 'Inspector', exact: true, pressed: false });
    if (await opener.isVisible()) await opener.click();
    await this.page.getByRole('tab', { name, exact: true }).click();
  }

  /** Selects a workload or a pool from the inspector's lists. `Cluster` selects nothing. */
  async select(name: string): Promise<void> {
    if (!(await this.controls.isVisible())) await this.showTab('Inspect');
    await expect(this.controls.getByRole('heading', { level: 2 })).toBeVisible();
    if (await this.card(name).isVisible()) return;
    const clear = this.button('Clear selection', this.controls);
    if (await clear.isVisible()) await clear.click();
    if (name !== 'Cluster') await this.listed(name).click();
    await expect(this.card(name)).toBeVisible();
  }

  /** Selects whatever the palette finds first, such as `HPA web` or `Pending pods`. */
  async find(text: string): Promise<void> {
    await this.page.keyboard.press('Control+k');
    await this.dialog.getByRole('combobox').fill(text);
    await this.page.keyboard.press('Enter');
    await expect(this.dialog).toBeHidden();
  }

  /** Selects it, unfolds its further settings, and presses a button in the inspector. */
  async press(card: string, name: string | RegExp): Promise<void> {
    await this.select(card);
    const { workload, settings } = english.inspector.more;
    const fold = this.controls.getByRole('button', {
      name: new RegExp(`^(${workload}|${settings})$`),
      expanded: false,
    });
    if (await fold.isVisible()) await fold.click();
    await this.button(name, this.controls).click();
  }

  /** Sets knobs of the selection, each as one action. */
  async turn(values: Record<string, string | boolean>): Promise<void> {
    for (const [label, value] of Object.entries(values)) {
      const knob = this.knob(label);
      if (typeof value === 'boolean') {
        await expect(knob).toBeChecked({ checked: !value });
        await knob.click();
        await expect(knob).toBeChecked({ checked: value });
      } else if (await knob.evaluate(({ tagName }) => tagName === 'SELECT')) await knob.selectOption(value);
      else {
        await knob.fill(value);
        await knob.press('Enter');
      }
    }
  }

  async set(card: string, values: Record<string, string | boolean>): Promise<void> {
    await this.select(card);
    await this.turn(values);
  }

  /** Follows these items, by the start of their labels, through the menu of actions for it. */
  async more(card: string, ...items: string[]): Promise<void> {
    await this.select(card);
    await this.button(/^Actions for /, this.controls).click();
    for (const item of items)
      await this.page
        .getByRole('menuitem', { name: new RegExp(`^${item}`) })
        .last()
        .click();
  }

  /** The last visible field of that name in the open dialog, which in a list is the entry added last. */
  field(label: string): Locator {
    return this.dialog.getByLabel(label, { exact: true }).filter({ visible: true }).last();
  }

  async fill(values: Record<string, string | boolean>): Promise<void> {
    for (const [label, value] of Object.entries(values)) {
      const field = this.field(label);
      if (typeof value === 'boolean') await field.setChecked(value);
      else if (await field.evaluate(({ tagName }) => tagName === 'SELECT')) await field.selectOption(value);
      else await field.fill(value);
    }
  }

  async submit(values: Record<string, string | boolean> = {}, button = 'Apply'): Promise<void> {
    await this.fill(values);
    await this.button(button, this.dialog).click();
    await expect(this.dialog).toBeHidden();
  }

  setLoad(app: string, rate: number): Promise<void> {
    return this.set(app, { Load: String(rate) });
  }

  /** Pastes onto the page itself, outside any field. */
  async paste(text: string): Promise<void> {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  async dismissToast(): Promise<void> {
    // On a slow machine it may have gone by itself, so this does not wait for it.
    await this.button('Dismiss').evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
    expect(await this.button('Dismiss').count()).toBe(0);
  }

  /** What the Share dialog shows, and what its link holds. */
  async share(): Promise<SharedRun & { url: string; hash: string }> {
    await this.button('Share').click();
    // The field empties again whenever a new frame arrives, so it is read only once.
    let hash = '';
    await expect.poll(async () => (hash = await this.field('Run hash').inputValue())).not.toBe('');
    const url = await this.field('Link').inputValue();
    await this.button('Close', this.dialog).click();
    const run = decodeLink(url);
    if (!run.ok) throw new Error(`The shared link is ${run.reason}`);
    return { url, hash, scenario: run.scenario, time: run.time };
  }
}

/** Every test also fails on an uncaught error, on a breach of the content security policy, and on a request to anywhere but the site itself. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page, context, baseURL }, provide) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.text().match(/Content.Security.Policy/) && faults.push(message.text()));
    context.on('request', (request) => {
      const url = request.url();
      if (!url.startsWith(String(baseURL)) && !/^(blob|data):/.test(url)) faults.push(`Outside request to ${url}`);
    });
    await provide(new Playground(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
