import { readdirSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import type { Words } from '../../src/scenario/lesson/fields';
import { withFigures } from '../../src/scenario/lesson/figures';
import type { Lesson, Step } from '../../src/scenario/lesson/lesson';
import { wordsIn } from '../../src/scenario/lesson/words';
import { english, type Catalog } from '../../src/text/catalog';
import { libraryScenario } from '../../tests/support/run';

/** The largest lesson simulates 30,000 pods in one step. */
const LONGEST_STEP_MS = 90_000;

/** Ways to do tasks with the controls, by step number. */
export type Tasks = Partial<Record<number, () => Promise<void>>>;

export const LESSON_IDS = readdirSync('src/library/lessons').map((file) => file.replace('.yaml', ''));

export function builtInLesson(id: string): Lesson {
  const { lesson } = libraryScenario(`lessons/${id}`);
  if (!lesson) throw new Error(`${id} is not a lesson`);
  return lesson;
}

/** The lesson panel, driven as a learner would, in the language of the catalog. */
export class Learner {
  readonly page: Page;
  readonly t: Catalog;
  readonly panel: Locator;
  /** The main button, whose `data-phase` says how far the step has got. */
  readonly main: Locator;

  constructor(page: Page, t = english) {
    this.page = page;
    this.t = t;
    this.panel = page.getByRole('region', { name: t.lessons.lesson.region, exact: true });
    this.main = this.panel.locator('button[data-phase]');
  }

  /** As it is shown. */
  plain(words: Words): string {
    return wordsIn(words, this.t.lessons.language).replaceAll('`', '');
  }

  /** Matches the text with any number in place of each figure that is read from the run. */
  matching(words: Words): RegExp {
    const literal = withFigures(this.plain(words), () => '\0').replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
    return new RegExp(literal.replace(/\s+/g, '\\s+').replaceAll('\0', '\\$?\\d[^…]{0,14}?'));
  }

  /** With reduced motion a step jumps to its moment, so nothing waits on the wall clock. */
  async open(id: string): Promise<void> {
    await this.page.emulateMedia({ reducedMotion: 'reduce' });
    await this.page.goto(`./#lesson=${id}`);
    await expect(this.panel.getByRole('heading', { level: 2 })).toHaveText(this.plain(builtInLesson(id).title));
  }

  async expectOutcome({ check = [], explain }: Pick<Step, 'check' | 'explain'>): Promise<void> {
    if (explain !== undefined) {
      await expect(this.panel.getByRole('status')).toContainText(this.matching(explain), { timeout: LONGEST_STEP_MS });
    }
    await expect(this.main).toHaveAttribute('data-phase', 'checked');
    await expect(this.panel.locator('[data-holds=true]')).toHaveCount(check.length);
  }

  /** Up to the step's outcome. `doTask` makes the change through the controls; without it the lesson makes it. */
  async answer(step: Step, doTask?: () => Promise<void>): Promise<void> {
    const { lesson: text } = this.t.lessons;
    await expect(this.panel).toContainText(this.matching(step.say));
    if (step.task) await (doTask?.() ?? this.panel.getByRole('button', { name: text.doForMe }).click());
    if (step.predict)
      await this.panel
        .getByRole('radio')
        .nth(step.predict.answer - 1)
        .check();
    for (const trial of step.trials ?? []) {
      await this.panel
        .getByRole('button', { name: this.plain(trial.label) })
        .first()
        .click();
      await this.expectOutcome(trial);
    }
    if (step.trials || (step.until ?? step.predict ?? step.check ?? step.explain) === undefined) return;
    await this.main.click();
    await this.expectOutcome(step);
    if (step.predict) await expect(this.panel).toContainText(text.right);
  }

  /** From the first step of the open lesson to its end. */
  async complete({ steps }: Lesson, tasks: Tasks = {}): Promise<void> {
    for (const [index, step] of steps.entries()) {
      await this.answer(step, tasks[index + 1]);
      await this.main.click();
    }
    await expect(this.panel).toContainText(this.t.lessons.lesson.finished);
  }
}

/** Opens a built-in lesson by its short link and completes it. `t` must be the catalog that the page is showing. */
export async function completeLesson(page: Page, id: string, t = english, tasks?: Tasks): Promise<void> {
  const learner = new Learner(page, t);
  await learner.open(id);
  await learner.complete(builtInLesson(id), tasks);
}
