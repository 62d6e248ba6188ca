import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { World } from '../engine/cluster/world';
import { viewConfig } from '../engine/views/cluster-view';
import { withLiveReplicas } from '../kube/live-replicas';
import { configurationOf, EXPORT_FILES, exportConfiguration, type ConfigurationExport } from '../kubectl/export';
import { originOf } from '../kubectl/export-origin';
import { appsScaledBy } from '../scenario/actions';
import type { Scenario } from '../scenario/scenario';
import type { CommandCatalog } from '../text/command-catalog';
import { describeOmission, describeReplacement } from '../kubectl/export-notes';
import { CommandError, systemCodeOf } from './errors';
import { printError } from './terminal';

function writing(directory: string, t: CommandCatalog, write: () => void): void {
  try {
    write();
  } catch (error) {
    const code = systemCodeOf(error);
    throw code ? new CommandError(t.input.cli.exporting.cannotWrite(directory, code)) : error;
  }
}

/** Call before long work. It must be empty, so that no script of an earlier export is taken for a part of this one. */
export function prepareExport(directory: string | undefined, t: CommandCatalog): void {
  if (directory === undefined) return;
  writing(directory, t, () => {
    mkdirSync(directory, { recursive: true });
    if (readdirSync(directory).length > 0) throw new CommandError(t.input.cli.exporting.notEmpty(directory));
  });
}

/** From the import to where the run is now. */
export function exportRun(scenario: Scenario, origin: Scenario | null, world: World): ConfigurationExport {
  const config = viewConfig(world);
  const before = configurationOf(originOf({ scenario, past: [], origin }, config.manifests, world.time));
  const scaled = appsScaledBy(scenario.timeline, world.time);
  const manifests = withLiveReplicas(config.manifests, (app) =>
    scaled.has(app) ? world.workloads.get(app)?.replicas : undefined,
  );
  const provisioned = [...world.pools].filter(([, pool]) => pool.autoProvisioned).map(([name]) => name);
  return exportConfiguration(before, { ...config, manifests }, provisioned);
}

/** `others` are further files, by name. */
export function writeExport(
  directory: string,
  exported: ConfigurationExport,
  t: CommandCatalog,
  others: Record<string, string> = {},
): void {
  const parts = (Object.keys(EXPORT_FILES) as (keyof typeof EXPORT_FILES)[]).filter((part) => exported[part]);
  const files = { ...Object.fromEntries(parts.map((part) => [EXPORT_FILES[part], exported[part]])), ...others };
  writing(directory, t, () => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text, { flag: 'wx' });
  });
  const warnings = [
    ...exported.omissions.map((omission) => describeOmission(omission, t.data.exporting)),
    ...exported.replacements.map((replacement) => describeReplacement(replacement, t.data.exporting)),
  ];
  for (const text of warnings) printError(`${t.input.severities.warning}: ${text}`);
  printError(t.input.cli.exporting.wrote(Object.keys(files), directory));
}
