import { replaceEqualDeep } from '@tanstack/query-core';
import { proxy, wrap, type Remote } from 'comlink';
import { delay, sumBy } from 'es-toolkit';
import { applyDecisionDelta, type DecisionDelta } from '../../worker/decision-delta';
import { unpackDelta, unpackSeries } from '../../worker/packing';
import type { Ahead, EngineApi, Frame } from '../../worker/protocol';
import { withApps } from './app-colors';
import { asError, logError } from './errors';
import { endInTurns, takeWholeTurn, skipTurn } from './hooks/turns';
import { usePlayground } from './store';
import { currentText } from './text';

interface Connection {
  worker: Worker;
  api: Remote<EngineApi>;
  /** Settles when the worker is terminated, since pending calls to it then never settle. */
  closed: Promise<undefined>;
  close: () => void;
  /** The worker answers a pause only at the end of its simulated second, which may be long. */
  pausesAsked: number;
  pausesConfirmed: number;
}

/** A hidden tab gets no animation frames, so its run advances at this interval. */
const HIDDEN_FRAME_MS = 250;

/** The worker is terminated if it has not answered a pause after this long. */
const LONGEST_PAUSE_MS = 15_000;

const LONGEST_STEP_SECONDS = 60;

let connection: Connection | null = null;

function nextPaint(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, HIDDEN_FRAME_MS);
  });
}

/** In pods. An app has about ten times a pod's data. */
const LARGE_FRAME = 300;

/** Receiving it takes milliseconds, so it is shown in a later picture. */
function isLarge({ view: { workloads, nodes, pendingPods } }: Frame): boolean {
  const pods = pendingPods.length + sumBy(nodes, (node) => 3 + (node.pods?.length ?? 0));
  return 10 * workloads.length + pods > LARGE_FRAME;
}

interface Parts {
  config: Frame['config'];
  decisionDelta: DecisionDelta | undefined;
}

/** Unchanged parts keep their identity, so that a new NAP pool does not re-render every workload's controls. */
const unpackParts = ({ config, decisionDelta }: Ahead['ahead']): Parts => ({
  config: config && replaceEqualDeep(usePlayground.getState().config, config),
  decisionDelta: decisionDelta && unpackDelta(decisionDelta),
});

function showFrame({ config: _config, decisionDelta: _delta, series, ...frame }: Frame, parts: Parts[]): void {
  const newConfig = parts.findLast((part) => part.config)?.config;
  usePlayground.setState(({ appColors, config, decisions, time }) => ({
    ...frame,
    ...(series && { series: unpackSeries(series) }),
    config: newConfig ?? config,
    decisions: parts.flatMap((part) => part.decisionDelta ?? []).reduce(applyDecisionDelta, decisions),
    time: frame.view.time,
    jumped: frame.view.time < time || frame.view.time > time + LONGEST_STEP_SECONDS,
    appColors: newConfig ? withApps(appColors, Object.keys(newConfig.apps)) : appColors,
  }));
}

/**
 * Empties a message and returns what it held. The browser keeps a message alive until its next full garbage
 * collection, so each of the quick ones in between would have to move every frame since the last.
 */
function takeContents<Message extends object>(message: Message): Message {
  const contents = { ...message };
  for (const key of Object.keys(message)) Reflect.set(message, key, null);
  return contents;
}

function disconnect(): void {
  connection?.worker.terminate();
  connection?.close();
  connection = null;
}

function fail(worker: Worker, error: unknown): void {
  if (connection?.worker !== worker) return;
  logError(error);
  disconnect();
  usePlayground.setState({ failure: asError(error), playing: false, seekingTo: null });
}

/** Replaces the worker, so that no frame of an earlier scenario arrives and a stuck run cannot block a new one. */
export function startEngine(): void {
  disconnect();
  const worker = new Worker(new URL('../../worker/engine.worker.ts', import.meta.url), { type: 'module' });
  let close = (): void => {};
  const closed = new Promise<undefined>((resolve) => (close = () => resolve(undefined)));
  const own = { worker, api: wrap<EngineApi>(worker), closed, close, pausesAsked: 0, pausesConfirmed: 0 };
  connection = own;
  usePlayground.setState(({ engines }) => ({ failure: null, engines: engines + 1 }));
  // A script that fails to load raises an event with no message.
  worker.addEventListener('error', (event) => fail(worker, event.message || currentText().shell.failure.notLoaded));
  const ahead: Parts[] = [];
  let wasPlaying = false;
  const onFrame = async (message: Frame | Ahead): Promise<void> => {
    const frame = takeContents(message);
    skipTurn();
    if ('ahead' in frame) {
      ahead.push(unpackParts(frame.ahead));
      return nextPaint();
    }
    // What arrives during the wait belongs to the next frame.
    const [parts, { pausesConfirmed }] = [[...ahead.splice(0), unpackParts(frame)], own];
    if (frame.playing && isLarge(frame) && !document.hidden)
      await Promise.race([takeWholeTurn(), delay(HIDDEN_FRAME_MS)]);
    if (connection === own) {
      const isBeforePause = pausesConfirmed < own.pausesAsked;
      const { playing, seekingTo } = isBeforePause ? usePlayground.getState() : frame;
      if (wasPlaying && !playing) endInTurns();
      wasPlaying = frame.playing;
      showFrame({ ...frame, playing, seekingTo }, parts);
    }
    return nextPaint();
  };
  const onFailure = (error: unknown): void => fail(worker, error);
  sendToEngine((api) => api.connect(proxy(onFrame), proxy(onFailure)));
}

/** Undefined if the engine has failed or been replaced. A failure is shown on the page, never thrown. */
export async function askEngine<T>(call: (api: Remote<EngineApi>) => Promise<T>): Promise<T | undefined> {
  if (!connection) return undefined;
  const { worker, api, closed } = connection;
  try {
    return await Promise.race([call(api), closed]);
  } catch (error) {
    fail(worker, error);
    return undefined;
  }
}

/** Until the worker confirms the pause, its frames cannot set `playing` again. */
export async function pauseEngine(): Promise<void> {
  const paused = connection;
  if (!paused) return;
  const timer = setTimeout(() => fail(paused.worker, currentText().shell.failure.stuck), LONGEST_PAUSE_MS);
  paused.pausesAsked++;
  await askEngine((engine) => engine.pause());
  paused.pausesConfirmed++;
  clearTimeout(timer);
}

export function sendToEngine(call: (api: Remote<EngineApi>) => Promise<void>): void {
  void askEngine(call);
}
