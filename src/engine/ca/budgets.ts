import type { Budget, Budgets, PlaceablePod, PodShape } from '../cluster/placement';
import type { CaHost } from './host';

const NONE: readonly Budget[] = [];

/** The disruptions that each budget still allows during one plan. */
export class BudgetLedger {
  private all: Budgets | undefined;
  private readonly byShape = new Map<PodShape, readonly Budget[]>();
  private readonly spent = new Map<Budget, number>();

  constructor(private readonly host: Pick<CaHost, 'budgets'>) {}

  covering(shape: PodShape): readonly Budget[] {
    this.all ??= this.host.budgets();
    if (this.all.isEmpty) return NONE;
    let budgets = this.byShape.get(shape);
    if (!budgets) this.byShape.set(shape, (budgets = this.all.covering(shape)));
    return budgets;
  }

  exhaustedFor(shape: PodShape): Budget | undefined {
    return this.covering(shape).find((budget) => this.left(budget) < 1);
  }

  /** False if a budget was exceeded. */
  spend(pods: readonly PlaceablePod[]): boolean {
    if (this.all?.isEmpty) return true;
    let affordable = true;
    for (const { shape } of pods) {
      for (const budget of this.covering(shape)) {
        affordable &&= this.left(budget) >= 1;
        this.spent.set(budget, (this.spent.get(budget) ?? 0) + 1);
      }
    }
    return affordable;
  }

  private left(budget: Budget): number {
    return budget.disruptionsAllowed - (this.spent.get(budget) ?? 0);
  }
}
