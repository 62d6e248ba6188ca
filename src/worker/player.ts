import type { World } from '../engine/cluster/world';
import type { Controller } from '../engine/history/decision';
import { DAY } from '../kube/duration';
import { clamp } from '../kube/math';
import { LIMITS } from '../kube/schema/limits';
import type { Scenario } from '../scenario/scenario';
import { FrameBuilder } from './frames';
import type { Ahead, Frame, Speed, Wait } from './protocol';
import { RewindableRun } from './rewindable-run';

/** The longest that the worker computes before it reads its messages again. */
const SLICE_MS = 25;
const FRAME_MS = 50;
/** While time runs, building frames takes at most one part in this many of the worker's time. */
const FRAME_COST_RATIO = 8;
/** A jump's frames only show its progress, and each costs the page several times what it costs the worker. */
const JUMP_FRAME_COST_RATIO = 80;
const LONGEST_PROGRESS_MS = 1000;
const MOST_AHEAD_IN_FLIGHT = 3;
/** A jump that ends sooner than this shows no progress. */
const QUIET_JUMP_MS = 200;
/** The most work that a rewind repeats, unless copying the world is slow. */
const CHECKPOINT_EVERY_MS = 40;
/** The work between two checkpoints, in times the cost of one. */
const CHECKPOINT_COST_RATIO = 12;
/** An upper bound however slow copying is, so that the largest cluster still rewinds in two seconds. */
const CHECKPOINT_AT_LEAST_EVERY_MS = 700;
/** "Next decision" gives up after this long without one. */
const LONGEST_WAIT_SECONDS = DAY;
const AUTOSCALERS = new Set<Controller>(['HPA', 'VPA', 'MPA', 'CA', 'NAP', 'Kubelet']);

function actedSince({ history }: World, firstId: number): boolean {
  const fresh = history.decisionsMade - firstId;
  return (
    fresh > 0 && history.decisions.slice(-fresh).some(({ acted, controller }) => acted && AUTOSCALERS.has(controller))
  );
}

interface Jump {
  to: number;
  beganAtMs: number;
  /** Ends early at a decision made from `firstId` on. */
  wait: { from: number; firstId: number; resolve: (wait: Wait | null) => void } | null;
}

export interface FrameListener {
  onFrame: (frame: Frame | Ahead) => Promise<void>;
  onFailure: (error: unknown) => void;
}

/** Paces a run against the wall clock, in slices short enough that a pause is handled promptly. */
export class Player {
  readonly frames = new FrameBuilder();
  listener: FrameListener | null = null;
  /** Playing stops on reaching this second. */
  pauseAt: number | null = null;
  private loaded: RewindableRun | null = null;
  private pace: { speed: Speed; fromTime: number; fromMs: number } | null = null;
  private jump: Jump | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private frameDue = false;
  private frameInFlight = false;
  private aheadInFlight = 0;
  private nextFrameAtMs = -Infinity;
  private unsavedWorkMs = 0;
  private checkpointEveryMs = CHECKPOINT_EVERY_MS;
  private lastCopyMs = Infinity;

  get run(): RewindableRun {
    if (!this.loaded) throw new Error('No scenario has been loaded');
    return this.loaded;
  }

  load(scenario: Scenario, time: number): void {
    if (this.loaded?.canEditInto(scenario)) this.loaded.editTimeline(scenario.timeline);
    else this.loaded = new RewindableRun(scenario);
    this.seek(time);
  }

  play(speed: Speed): void {
    this.pace = { speed, fromTime: this.run.world.time, fromMs: performance.now() };
    this.refresh();
  }

  pause(): void {
    this.jump?.wait?.resolve(null);
    this.pace = this.jump = null;
    this.refresh();
  }

  seek(time: number): void {
    this.run.jumpTowards(time);
    this.beginJump(time, null);
  }

  returnTo(time: number): void {
    this.run.returnTo(time);
    this.beginJump(time, null);
  }

  nextDecision(): Promise<Wait | null> {
    const { time, history } = this.run.world;
    const to = Math.min(LIMITS.seconds, time + LONGEST_WAIT_SECONDS);
    return new Promise((resolve) => this.beginJump(to, { from: time, firstId: history.decisionsMade, resolve }));
  }

  /** Sends a frame soon, because something other than time has changed. */
  refresh(): void {
    this.frameDue = true;
    this.wakeIn(0);
  }

  private beginJump(to: number, wait: Jump['wait']): void {
    this.jump?.wait?.resolve(null);
    this.pace = null;
    this.nextFrameAtMs = -Infinity;
    this.jump = { to, wait, beganAtMs: performance.now() };
    this.refresh();
    // A short jump finishes before the next message is read, so that a following action applies at the target time.
    this.continueJump(this.jump);
  }

  private wakeIn(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      try {
        this.step();
      } catch (error) {
        this.pace = this.jump = null;
        this.listener?.onFailure(error);
      }
    }, delayMs);
  }

  private step(): void {
    if (!this.loaded) return;
    let behind = false;
    if (this.jump) this.continueJump(this.jump);
    else if (this.pace) behind = this.keepPace(this.pace);
    this.sendFrame();
    if (this.jump || behind) this.wakeIn(0);
    else if (this.pace || this.frameDue) this.wakeIn(this.pace ? FRAME_MS / 2 : FRAME_MS / 10);
  }

  private work(until: number, isDone: () => boolean = () => false): void {
    const { run } = this;
    const [before, beganAtMs] = [run.world.time, performance.now()];
    run.advance(until, () => isDone() || performance.now() - beganAtMs > SLICE_MS);
    if (run.world.time === before) return;
    this.frameDue = true;
    const endedAtMs = performance.now();
    // Time that is replayed after a rewind already has checkpoints.
    if (run.checkpoints.reaches(run.world.time)) return;
    this.unsavedWorkMs += endedAtMs - beganAtMs;
    if (this.unsavedWorkMs < this.checkpointEveryMs) return;
    run.checkpoints.add(run.world, this.unsavedWorkMs);
    this.unsavedWorkMs = 0;
    const copyMs = performance.now() - endedAtMs;
    // One copy slowed by garbage collection must not cause a long gap.
    const usualMs = Math.min(copyMs, this.lastCopyMs);
    this.lastCopyMs = copyMs;
    this.checkpointEveryMs = clamp(CHECKPOINT_COST_RATIO * usualMs, CHECKPOINT_EVERY_MS, CHECKPOINT_AT_LEAST_EVERY_MS);
  }

  private continueJump({ to, wait }: Jump): void {
    const decided = (): boolean => wait !== null && actedSince(this.run.world, wait.firstId);
    this.work(to, decided);
    if (this.run.world.time < to && !decided()) return;
    this.jump = null;
    this.frameDue = true;
    wait?.resolve({ seconds: this.run.world.time - wait.from, decided: decided() });
    if (wait && !decided()) this.returnTo(wait.from);
    else if (this.pace) this.play(this.pace.speed);
  }

  /** Returns whether there is more to do at once. */
  private keepPace({ speed, fromTime, fromMs }: NonNullable<Player['pace']>): boolean {
    const due = speed === 'max' ? Infinity : fromTime + Math.floor(((performance.now() - fromMs) * speed) / 1000);
    const end = this.pauseAt ?? LIMITS.seconds;
    this.work(Math.min(due, end));
    const { time } = this.run.world;
    if (time >= end) this.pause();
    else if (time < due) this.pace = { speed, fromTime: time, fromMs: performance.now() };
    return this.pace !== null && time < due;
  }

  private sendFrame(): void {
    const { listener, jump, pace } = this;
    const tooSoon = jump ? performance.now() - jump.beganAtMs < QUIET_JUMP_MS : false;
    if (!listener || !this.frameDue || tooSoon) return;
    const isRunning = (jump ?? pace) !== null;
    // This is no part of a frame's cost, since fewer frames would not save it.
    if (!jump && pace) this.sendAhead(listener);
    const nowMs = performance.now();
    if (this.frameInFlight || (isRunning && nowMs < this.nextFrameAtMs)) return;
    const frame = this.frames.build(this.run, { playing: pace !== null, seekingTo: jump?.to ?? null }, nowMs);
    this.frameDue = false;
    this.frameInFlight = true;
    const costMs = performance.now() - nowMs;
    const progressMs = jump ? Math.min(JUMP_FRAME_COST_RATIO * costMs, LONGEST_PROGRESS_MS) : 0;
    this.nextFrameAtMs = nowMs + Math.max(FRAME_MS, FRAME_COST_RATIO * costMs, progressMs);
    void listener.onFrame(frame).finally(() => (this.frameInFlight = false));
  }

  private sendAhead(listener: FrameListener): void {
    const ahead = this.aheadInFlight >= MOST_AHEAD_IN_FLIGHT ? null : this.frames.buildAhead(this.run);
    if (!ahead) return;
    this.aheadInFlight++;
    void listener.onFrame({ ahead }).finally(() => this.aheadInFlight--);
  }
}
