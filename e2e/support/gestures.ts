import { expect, type Locator, type Page } from '@playwright/test';

const centreOf = async (locator: Locator): Promise<{ x: number; y: number }> => {
  await expect(locator).toBeVisible();
  const { x = 0, y = 0, width = 0, height = 0 } = (await locator.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
};

/** Menus, chips, drags and the palette. */
export class Gestures {
  readonly page: Page;
  /** The effect that is stated beside the pointer. */
  readonly hint: Locator;
  readonly toast: Locator;

  constructor(page: Page) {
    this.page = page;
    this.hint = page.locator('[data-drop-hint]');
    this.toast = page.locator('[data-toasts] > div');
  }

  target(kind: string, name = ''): Locator {
    return this.page.locator(`[data-target="${kind}"][data-${kind}="${name}"]`).first();
  }

  /** The part of a target that holds no other. */
  nameOf(kind: 'workload' | 'pool', name: string): Locator {
    return this.target(kind, name).getByText(name, { exact: true }).first();
  }

  chip(name: string): Locator {
    return this.page.locator('[data-chips]').getByRole('button', { name, exact: true });
  }

  item(label: string): Locator {
    return this.page.getByRole('menuitem').filter({ has: this.page.getByText(label, { exact: true }) });
  }

  /** Follows these labels through the open menu. */
  async choose(...labels: string[]): Promise<void> {
    for (const label of labels) await this.item(label).click();
  }

  async rightClick(locator: Locator, ...labels: string[]): Promise<void> {
    await locator.click({ button: 'right' });
    await this.choose(...labels);
  }

  /** Leaves the button held. */
  async dragOver(from: Locator, to: Locator): Promise<void> {
    const [start, end] = [await centreOf(from), await centreOf(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
  }

  /** Playwright's own touch screen can only tap. `meanwhile` runs before the finger lifts. */
  async touch(path: Locator[], meanwhile: () => Promise<void>): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, locator] of path.entries()) {
      const touchPoints = [await centreOf(locator)];
      await session.send('Input.dispatchTouchEvent', { type: index === 0 ? 'touchStart' : 'touchMove', touchPoints });
    }
    await meanwhile();
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  longPress(locator: Locator): Promise<void> {
    return this.touch([locator], () => expect(this.page.getByRole('menu')).toBeVisible());
  }

  /** Types into the palette, and takes its first result. */
  async run(text: string): Promise<void> {
    await this.page.keyboard.press('Control+k');
    await this.page.getByRole('combobox', { name: 'Find anything or run a command' }).fill(text);
    await this.page.keyboard.press('Enter');
  }

  async expectToastClearOf(locator: Locator): Promise<void> {
    const overlaps = async (): Promise<boolean> => {
      const [over, under] = [await this.toast.boundingBox(), await locator.boundingBox()];
      if (!over || !under) return true;
      const across = over.x < under.x + under.width && under.x < over.x + over.width;
      return across && over.y < under.y + under.height && under.y < over.y + over.height;
    };
    await expect.poll(overlaps).toBe(false);
  }
}
