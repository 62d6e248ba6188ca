import { create } from 'zustand';
import { act } from '../../state/commands';
import { askEngine } from '../../state/engine';
import { usePlayground } from '../../state/store';
import { currentLanguage } from '../../state/text';

const MOST_ENTRIES = 100;

export interface Entry {
  id: number;
  /** The simulated second at which it ran. */
  time: number;
  command: string;
  output: string;
  failed: boolean;
}

interface ConsoleState {
  entries: Entry[];
  /** Commands that were run, oldest first. Clearing the console keeps them. */
  history: string[];
  line: string;
  /** The index in `history` of the recalled command, and the input from before the recall. */
  recalled: { index: number; draft: string } | null;
  candidates: string[];
}

/** Kept outside the components, so that it survives switching tabs. */
export const useConsole = create<ConsoleState>(() => ({
  entries: [],
  history: [],
  line: '',
  recalled: null,
  candidates: [],
}));
const { getState, setState } = useConsole;

export const setLine = (line: string): void => setState({ line, recalled: null, candidates: [] });
export const clearConsole = (): void => setState({ entries: [], candidates: [] });

export async function runCommand(typed: string): Promise<void> {
  const command = typed.trim();
  setLine('');
  if (command === '') return;
  if (command === 'clear') return clearConsole();
  setState(({ history }) => ({
    history: [...history.filter((each) => each !== command), command].slice(-MOST_ENTRIES),
  }));
  const result = await askEngine((engine) => engine.kubectl(command, currentLanguage()));
  if (!result) return setLine(command);
  act(result.changes);
  const entry = { time: usePlayground.getState().time, command, output: result.output, failed: result.failed };
  setState(({ entries }) => ({
    entries: [...entries, { ...entry, id: (entries.at(-1)?.id ?? 0) + 1 }].slice(-MOST_ENTRIES),
  }));
}

export async function completeLine(): Promise<void> {
  const { line } = getState();
  const completion = await askEngine((engine) => engine.completeKubectl(line));
  if (completion && getState().line === line) setState(completion);
}

/** Moves back or forward in the history. Past the newest entry, restores the earlier input. */
export function recall(step: -1 | 1): void {
  const { history, line, recalled } = getState();
  const { index: from, draft } = recalled ?? { index: history.length, draft: line };
  const index = Math.max(0, from + step);
  const command = history[index];
  if (command === undefined) setLine(draft);
  else setState({ line: command, recalled: { index, draft }, candidates: [] });
}
