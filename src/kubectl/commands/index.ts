import type { Command } from './command';
import { apply, patch, remove } from './manifests';
import { annotate, label } from './metadata';
import { drain } from './drain';
import { cordon, taint, uncordon } from './nodes';
import { describe, get, listEvents } from './read';
import { top } from './top';
import { createDeployment, runPod } from './create';
import { rolloutHistory, rolloutPause, rolloutRestart, rolloutResume, rolloutStatus, rolloutUndo } from './rollout';
import { setImage, setResources } from './set';
import { autoscale, scale } from './workloads';

export const COMMANDS: readonly Command[] = [
  get,
  describe,
  top,
  listEvents,
  scale,
  autoscale,
  taint,
  label,
  annotate,
  cordon,
  uncordon,
  drain,
  setResources,
  setImage,
  rolloutRestart,
  rolloutStatus,
  rolloutHistory,
  rolloutUndo,
  rolloutPause,
  rolloutResume,
  createDeployment,
  runPod,
  apply,
  patch,
  remove,
];

/** The program's name may be left out, or be its usual alias. */
export const withoutProgram = (args: readonly string[]): string[] =>
  args.slice(args[0] === 'kubectl' || args[0] === 'k' ? 1 : 0);

/** The command that the arguments begin with, and those that are left. */
export function findCommand(args: readonly string[]): { command: Command; rest: string[] } | null {
  const isTyped = (name?: string): boolean => name?.split(' ').every((word, index) => args[index] === word) ?? false;
  const command = COMMANDS.find(({ name, alias }) => isTyped(name) || isTyped(alias));
  return command ? { command, rest: args.slice(command.name.split(' ').length) } : null;
}
