import { existsSync, rmSync, writeFileSync } from 'node:fs';
import type { Scenario } from '../scenario/scenario';
import { writeScenario } from '../scenario/write';
import type { CommandCatalog } from '../text/command-catalog';
import { CommandError, systemCodeOf } from './errors';

/** Call before long work, so that it is not done in vain. */
export function refuseIfTaken(path: string | undefined, t: CommandCatalog): void {
  if (path !== undefined && existsSync(path))
    throw new CommandError(t.analysis.tuneCommand.cannotWrite(path, 'EEXIST'));
}

/** Never overwrites a file. */
export function writeScenarioFile(path: string, scenario: Scenario, t: CommandCatalog): void {
  try {
    writeFileSync(path, writeScenario(scenario), { flag: 'wx' });
  } catch (error) {
    // A partly refused scenario may still run, but it would be a different scenario.
    if (error instanceof Error && 'syscall' in error && error.syscall === 'write') rmSync(path, { force: true });
    throw new CommandError(t.analysis.tuneCommand.cannotWrite(path, systemCodeOf(error) ?? String(error)));
  }
}
