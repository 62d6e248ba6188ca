import { useState, type ReactNode } from 'react';
import { withLiveReplicas } from '../../../kube/live-replicas';
import {
  configurationOf,
  EXPORT_FILES,
  exportConfiguration,
  type ConfigurationExport,
  type Omission,
} from '../../../kubectl/export';
import { describeOmission, describeReplacement } from '../../../kubectl/export-notes';
import { originOf } from '../../../kubectl/export-origin';
import { appsScaledBy } from '../../../scenario/actions';
import { Dialog, DialogBody } from '../../kit/Dialog';
import { Tabs } from '../../kit/Tabs';
import { closeDialog } from '../../kit/overlays/dialogs';
import { Warnings } from '../../kit/Warnings';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { FileList } from './FileList';
import { TextBlock } from './TextBlock';
import type { ConfigurationPair } from './open';

const TABS = ['patches', 'manifests', 'gcloud', 'terraform', 'files'] as const;
type Tab = (typeof TABS)[number];

const OMISSION_TABS: Record<Omission['reason'], Tab> = {
  workload: 'patches',
  storage: 'patches',
  immutable: 'patches',
  triggers: 'patches',
  probes: 'patches',
  strategy: 'patches',
  hardware: 'gcloud',
  taints: 'gcloud',
  mode: 'gcloud',
  limits: 'gcloud',
  limitsAlone: 'gcloud',
};

function openRun(): ConfigurationPair {
  const state = usePlayground.getState();
  const { config, view } = state;
  const before = configurationOf(originOf(state, config?.manifests ?? [], state.time));
  const provisioned = view?.pools.filter((pool) => pool.autoProvisioned).map(({ name }) => name);
  const scaled = appsScaledBy(state.scenario.timeline, state.time);
  const counts = new Map(
    view?.workloads.filter(({ app }) => scaled.has(app)).map(({ app, replicas }) => [app, replicas]),
  );
  const after = config
    ? { ...config, manifests: withLiveReplicas(config.manifests, (app) => counts.get(app)) }
    : before;
  return { before, after, provisioned };
}

function Configuration({ tab, exported }: { tab: Exclude<Tab, 'files'>; exported: ConfigurationExport }): ReactNode {
  const { exporting: text } = useFullText().data;
  const omissions = exported.omissions.filter(
    ({ reason }) => OMISSION_TABS[reason] === tab || (tab === 'terraform' && reason.startsWith('limits')),
  );
  const words = omissions.length > 0 ? { ...text.parts[tab], none: text.onlyOmissions } : text.parts[tab];
  // gcloud's commands leave out what would replace a pool or the cluster, and say so among the omissions.
  const replacements = exported.replacements.filter(
    ({ kind }) => tab === 'terraform' || (tab === 'gcloud' && exported.gcloud && kind !== 'pool' && kind !== 'cluster'),
  );
  return (
    <>
      <Warnings texts={replacements.map((replacement) => describeReplacement(replacement, text))} />
      <TextBlock key={tab} words={words} text={exported[tab]} ending={EXPORT_FILES[tab]} />
      <Warnings texts={omissions.map((omission) => describeOmission(omission, text))} />
      {tab === 'patches' && <p className="text-xs text-muted">{text.neverExported}</p>}
      {tab === 'gcloud' && (
        <TextBlock words={text.parts.newCluster} text={exported.newCluster} ending={EXPORT_FILES.newCluster} />
      )}
    </>
  );
}

export default function ExportDialog({ pair }: { pair: ConfigurationPair | undefined }): ReactNode {
  const { exporting: text } = useFullText().data;
  const [exported] = useState(() => {
    const { before, after, provisioned } = pair ?? openRun();
    return exportConfiguration(before, after, provisioned);
  });
  const [tab, setTab] = useState<Tab>(
    TABS.find((id) => id !== 'files' && id !== 'terraform' && exported[id]) ?? 'patches',
  );
  return (
    <Dialog
      wide
      title={text.title}
      description={pair ? text.pairHelp : text.help}
      onClose={pair?.onClose ?? closeDialog}
    >
      <DialogBody>
        <Tabs
          label={text.title}
          tabs={TABS.filter((id) => !pair || id !== 'files').map((id) => ({ id, label: text.tabs[id] }))}
          value={tab}
          onChange={setTab}
          className="shrink-0"
          panelClassName="flex flex-col gap-4 pt-4"
        >
          {tab === 'files' ? <FileList /> : <Configuration key={tab} tab={tab} exported={exported} />}
        </Tabs>
      </DialogBody>
    </Dialog>
  );
}
