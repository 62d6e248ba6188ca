import type { Manifest } from '../../kube/kinds';
import { isScaler, isWorkload, keyOfManifest, qualifiedName } from '../../kube/manifests';
import type { ClusterSpec } from '../cluster-spec';
import type { Scenario } from '../scenario';
import type { Settings } from '../scenario-document';
import { withAssumedPools } from './assumed-pool';
import type { Imported } from './manifests';
import { noteAt, noteOn, NOWHERE, type ImportNote, type Origin, type PlacedRemark } from './notes';
import { reviewScaler } from './review-autoscalers';
import { reviewBuffer, reviewClass } from './review-classes';
import { reviewSettings } from './review-settings';
import { reviewWorkload } from './review-workloads';
import { createSetting, type Setting } from './setting';

interface Import {
  settings: Settings;
  /** Of the Scenario document, if there is one. */
  origin: Origin | null;
  imported: Imported[];
  /** The scenario that is joined, as it is before the import. */
  current: Scenario | undefined;
  /** If no pools are given, none are made to fit. */
  hasDefaultPool: boolean;
}

function reviewManifest(manifest: Manifest, setting: Setting): PlacedRemark[] {
  if (isScaler(manifest)) return reviewScaler(manifest, setting);
  if (manifest.kind === 'ComputeClass') return reviewClass(manifest, setting);
  if (manifest.kind === 'CapacityBuffer') return reviewBuffer(manifest, setting);
  return isWorkload(manifest) ? reviewWorkload(manifest, setting) : [];
}

const notesOn = (origin: Origin, remarks: PlacedRemark[]): ImportNote[] =>
  remarks.map(({ at, ...remark }) => noteOn(origin, remark, at));

/** Warnings about running objects that the import affects, such as an HPA whose workload loses a request. */
function reviewBystanders(bystanders: Manifest[], before: Setting, after: Setting): ImportNote[] {
  return bystanders.flatMap((manifest) => {
    const place = { ...NOWHERE, object: { kind: manifest.kind, name: qualifiedName(manifest.metadata) } };
    // A conflicting autoscaler is already named in the imported object's note.
    const known = new Set(reviewManifest(manifest, before).map(({ code }) => code));
    return reviewManifest(manifest, after)
      .filter(({ code }) => !known.has(code) && code !== 'several-autoscalers')
      .map(({ at: _at, ...remark }) => noteAt(place, remark));
  });
}

/** What was assumed, and what is valid but will probably not do what its author meant. */
export function reviewImport({ settings, origin, imported, current, hasDefaultPool }: Import): {
  settings: Settings;
  /** With pools that suit the manifests, if none are given. */
  cluster: ClusterSpec;
  notes: ImportNote[];
} {
  const joined = origin ? undefined : current;
  const manifests = [...(joined?.manifests ?? []), ...imported.map(({ manifest }) => manifest)];
  const latest = new Map(manifests.map((manifest) => [keyOfManifest(manifest), manifest]));
  const given = joined && !settings.cluster.nodePools ? joined.cluster : settings.cluster;
  const hasNodes = hasDefaultPool || given.nodePools !== undefined || given.mode === 'autopilot';
  const cluster = joined || hasNodes ? given : withAssumedPools(given, manifests);
  const setting = createSetting({ ...(joined ?? settings), cluster }, [...latest.values()]);
  const kept = new Set(latest.values());
  const bystanders = joined?.manifests.filter((manifest) => kept.has(manifest)) ?? [];
  const notes = [
    ...imported.flatMap((each) => notesOn(each.origin, reviewManifest(each.manifest, setting))),
    ...(joined ? reviewBystanders(bystanders, createSetting(joined, joined.manifests), setting) : []),
    ...(origin ? notesOn(origin, reviewSettings(setting)) : []),
  ];
  return { settings, cluster, notes };
}
