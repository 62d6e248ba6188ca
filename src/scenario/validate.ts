import type { Manifest } from '../kube/kinds';
import type { Checked } from '../kube/schema/problem';
import { checkAgainst } from '../kube/schema/prune';
import type { Change } from './actions';
import { appSpecSchema, backendSpecSchema, type AppSpec, type BackendSpec } from './app-spec';
import { checkChangeNaming } from './check-change';
import { clusterSettingsSchema, poolSpecSchema, type ClusterSettings, type PoolSpec } from './cluster-spec';
import { admitLeniently } from './manifest/admit';

// Each returns a copy that holds only simulated fields. Nothing here needs the YAML library, so the worker can use it.

export type { Checked, Problem } from '../kube/schema/problem';

export const checkManifest = (raw: unknown): Checked<Manifest> => admitLeniently(raw);
export const checkPool = (raw: unknown): Checked<PoolSpec> => checkAgainst(poolSpecSchema, raw);
export const checkAppSpec = (raw: unknown): Checked<AppSpec> => checkAgainst(appSpecSchema, raw);
export const checkBackend = (raw: unknown): Checked<BackendSpec> => checkAgainst(backendSpecSchema, raw);
export const checkClusterSettings = (raw: unknown): Checked<ClusterSettings> =>
  checkAgainst(clusterSettingsSchema, raw);

/** A change that merges into something is checked field by field; check the merged result too. */
export const checkChange = (raw: unknown): Checked<Change> => checkChangeNaming(raw, []);
