import { readFileSync } from 'node:fs';
import { readScenario } from '../../src/scenario/read';

const MEGABYTE = 1_000_000;

function repeated(megabytes: number, part: (index: number) => string): string {
  const parts: string[] = [];
  for (let size = 0; size < megabytes * MEGABYTE; size += parts.at(-1)?.length ?? 0) parts.push(part(parts.length));
  return parts.join('');
}

/** One `kubectl get -o yaml` list, with status, managed fields and owned objects. */
export function kubectlExport(megabytes: number): string {
  const [, items = ''] =
    /^items:\n([^]*)^kind: List/m.exec(readFileSync('fixtures/manifests/03-kubectl-list.yaml', 'utf8')) ?? [];
  return `apiVersion: v1\nkind: List\nitems:\n${repeated(megabytes, (index) => items.replaceAll('search', `search-${index}`))}`;
}

/** A workload, and four series of its traffic as Grafana formats them. */
export function trafficExport(megabytes: number): string[] {
  const row = (index: number): string => {
    const rates = [1, 2, 3, 4].map((series) => `${((index * series) % 997) + 0.5} req/s`);
    return `${new Date(1_773_532_200_000 + 15_000 * index).toISOString()},${rates.join()}\n`;
  };
  return [readFileSync('fixtures/cluster/app.yaml', 'utf8'), `Time,web,a,b,c\n${repeated(megabytes, row)}`];
}

/** Reports how much was read, to show that nothing was refused. */
export function readAll(texts: string[]): string {
  const { scenario, traffic } = readScenario(texts.map((text, index) => ({ name: `file-${index}`, text })));
  if (!scenario) throw new Error('The generated export was refused');
  return `${scenario.manifests.length} objects and ${traffic[0]?.replays[0]?.points?.length ?? 0} points imported`;
}
