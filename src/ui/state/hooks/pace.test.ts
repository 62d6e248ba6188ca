import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { usePlayground } from '../store';
import { paceAfter, sharedPace } from './pace';

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('requestAnimationFrame', (callback: () => void) => setTimeout(callback, 16));
  usePlayground.setState({ playing: true, speed: 30, time: 10 });
});

afterEach(() => {
  vi.runAllTimers();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('those who share a pace see one frame, and get the next in one turn', () => {
  const pace = sharedPace(100);
  const seen: number[] = [];
  const join = () => pace.subscribe(() => seen.push(pace.getState().time));
  const leaveFirst = join();
  usePlayground.setState({ time: 11 });
  vi.advanceTimersByTime(80);
  const leaveSecond = join();
  usePlayground.setState({ time: 12 });
  expect(pace.getState().time).toBe(10);
  vi.advanceTimersByTime(40);
  expect(seen).toEqual([12, 12]);

  leaveFirst();
  leaveSecond();
  usePlayground.setState({ time: 13 });
  expect(pace.getState().time).toBe(13);
});

test('a pace after another shows the leader’s frame, though a newer one has come', () => {
  const leader = sharedPace(100);
  const follower = paceAfter(leader);
  const seen: number[] = [];
  const leaves = [
    follower.subscribe(() => seen.push(follower.getState().time)),
    leader.subscribe(() => usePlayground.setState({ time: 12 })),
  ];
  usePlayground.setState({ time: 11 });
  vi.advanceTimersByTime(150);
  expect([seen, usePlayground.getState().time]).toEqual([[11], 12]);
  for (const leave of leaves) leave();
});
