import { manifestKey } from '../../kube/manifests';
import { DEFAULT_POOL } from '../cluster-spec';
import type { Scenario } from '../scenario';
import type { Settings } from '../scenario-document';
import type { Imported } from './manifests';
import { noteAt, NOWHERE, type ImportNote, type Origin } from './notes';
import { createSetting } from './setting';

interface Import {
  settings: Settings;
  /** Of the Scenario document, if there is one. */
  origin: Origin | null;
  imported: Imported[];
  current: Scenario | undefined;
}

/** What was assumed, and what is valid but will probably not do what its author meant. */
export function reviewImport({ settings, origin, imported, current }: Import): ImportNote[] {
  const joined = origin ? undefined : current;
  const manifests = [...(joined?.manifests ?? []), ...imported.map(({ manifest }) => manifest)];
  const latest = new Map(manifests.map((manifest) => [manifestKey(manifest.kind, manifest.metadata), manifest]));
  const setting = createSetting(joined ?? settings, [...latest.values()]);
  const assumesCluster = !joined && !settings.cluster.nodePools;
  return [
    ...(assumesCluster && setting
      ? [noteAt(NOWHERE, { code: 'assumed-cluster', values: { pool: DEFAULT_POOL } })]
      : []),
  ];
}
