import { restoreCheckpoint, type Checkpoint } from '../engine/checkpoint/checkpoint';
import type { World } from '../engine/cluster/world';
import { advance, startRun } from '../engine/simulation';
import type { Action, Change } from '../scenario/actions';
import { canonicalJson } from '../scenario/canonical-json';
import type { Scenario } from '../scenario/scenario';
import { withUserActions } from '../scenario/user-actions';
import { Checkpoints } from './checkpoints';

const setupOf = (scenario: Scenario): string => canonicalJson({ ...scenario, name: '', timeline: [] });

function countSharedActions(first: readonly Action[], second: readonly Action[]): number {
  const differs = first.findIndex(
    (action, index) => action !== second[index] && canonicalJson(action) !== canonicalJson(second[index] ?? null),
  );
  return differs < 0 ? first.length : differs;
}

/** A run that can be shown at any time, and whose timeline can be edited. It does not use the wall clock. */
export class RewindableRun {
  readonly checkpoints = new Checkpoints();
  /** The moment shown. */
  world: World;
  /** The latest moment simulated, while an earlier one is shown. */
  private ahead: World | null = null;
  scenario: Scenario;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.world = startRun(scenario);
    this.checkpoints.add(this.world);
  }

  get furthest(): World {
    return this.ahead ?? this.world;
  }

  /** Whether `scenario` differs from this run's in its timeline at most. */
  canEditInto(scenario: Scenario): boolean {
    return setupOf(scenario) === setupOf(this.scenario);
  }

  advance(until: number, shouldStop?: () => boolean): void {
    advance(this.world, this.scenario.timeline, until, shouldStop);
    if (this.ahead && this.world.time >= this.ahead.time) this.ahead = null;
  }

  /** Moves to the nearest known moment that is not after `time`; `advance` covers the rest. */
  jumpTowards(time: number): void {
    if (this.ahead && time >= this.ahead.time) {
      this.world = this.ahead;
      this.ahead = null;
      return;
    }
    const checkpoint = this.checkpoints.latestAt(time);
    if (this.world.time <= time && this.world.time >= (checkpoint?.skeleton.time ?? 0)) return;
    this.ahead ??= this.world;
    // Lets the moment shown be freed while the next is restored.
    this.world = this.ahead;
    this.restore(checkpoint);
  }

  /** Goes back as if nothing after `time` had been run. */
  returnTo(time: number): void {
    this.jumpTowards(time);
    this.ahead = null;
  }

  /** Keeps every moment that the edit cannot have changed. The moment shown may move back. */
  editTimeline(timeline: Action[]): void {
    const shared = countSharedActions(this.scenario.timeline, timeline);
    const isValid = ({ nextAction, time }: Pick<World, 'time' | 'nextAction'>): boolean =>
      nextAction <= shared && (timeline[nextAction]?.at ?? Infinity) >= time;
    this.scenario = { ...this.scenario, timeline };
    this.checkpoints.keepOnly(isValid);
    if (this.ahead && !isValid(this.ahead)) this.ahead = null;
    if (!isValid(this.world)) this.restore(this.checkpoints.latestAt(this.world.time));
    this.advance(this.world.time);
  }

  act(changes: Change[]): Action[] {
    this.editTimeline(withUserActions(this.scenario, changes, this.world.time, this.world.nextAction));
    return this.scenario.timeline;
  }

  private restore(checkpoint: Checkpoint | undefined): void {
    this.world = checkpoint ? restoreCheckpoint(checkpoint) : startRun(this.scenario);
    this.advance(this.world.time);
  }
}
