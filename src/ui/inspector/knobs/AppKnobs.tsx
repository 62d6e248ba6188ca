import { useMemo, type ReactNode } from 'react';
import type { ConfigView } from '../../../engine/views/views';
import { qualifiedName, type WorkloadManifest } from '../../../kube/manifests';
import { checkedChange } from '../../kit/form/submit-result';
import { act } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { editWorkload } from '../controls/edit';
import { useCallsText } from '../controls/use-calls-text';
import { Fold, MoreRow } from '../parts/layout';
import { CallList } from '../parts/CallList';
import { ChoiceRow } from './knobs';
import { SpecKnob } from './SpecKnob';

type Apps = ConfigView['apps'];

const FIELDS = {
  waitPerRequest: { isTime: true, placeholder: '0s' },
  concurrency: {},
  maxCpu: {},
  connectionAge: { isTime: true, placeholder: '0s' },
  retries: { placeholder: '0' },
};

export function AppKnob({ app, field }: { app: string; field: keyof typeof FIELDS }): ReactNode {
  const t = useFullText();
  const { app: text, noLimit } = useCallsText();
  const value = usePlayground(({ config }) => config?.apps[app]?.[field]);
  return (
    <SpecKnob
      text={text[field]}
      value={value}
      placeholder={noLimit}
      {...FIELDS[field]}
      build={(typed) => checkedChange('app', { name: app, [field]: typed }, t)}
    />
  );
}

interface AddCallProps {
  label: string;
  /** The calls that can be added, by the name that is offered for each. */
  calls: Map<string, { from: string; to: string }>;
}

export function AddCall({ label, calls }: AddCallProps): ReactNode {
  const { choose } = useCallsText().app;
  function add(name: string): void {
    const call = calls.get(name);
    const before = call && usePlayground.getState().config?.apps[call.from]?.calls;
    if (call) act([{ app: { name: call.from, calls: [...(before ?? []), { to: call.to }] } }]);
  }
  if (calls.size === 0) return null;
  return <ChoiceRow text={{ label }} value={choose} options={[choose, ...calls.keys()]} onChoose={add} />;
}

/** The app and all that call it, directly or not. A call to any of them would close a cycle. */
function upstreamOf(app: string, apps: Apps): Set<string> {
  const callers = Object.entries(apps).filter(([, { calls }]) => calls);
  const found = new Set([app]);
  for (const name of found) {
    for (const [from, { calls }] of callers) if (calls?.some(({ to }) => to === name)) found.add(from);
  }
  return found;
}

function Calls({ app, apps }: { app: string; apps: Apps }): ReactNode {
  const { addCall } = useCallsText().app;
  const backends = usePlayground(({ config }) => Object.keys(config?.backends ?? {}).join());
  const callees = useMemo(() => [...new Set(apps[app]?.calls?.map(({ to }) => to))], [app, apps]);
  const addable = useMemo(() => {
    const taken = new Set([...upstreamOf(app, apps), ...callees, '']);
    const names = [...Object.keys(apps), ...backends.split(',')].filter((name) => !taken.has(name));
    return new Map(names.map((to) => [to, { from: app, to }]));
  }, [app, apps, backends, callees]);
  return (
    <>
      <CallList calls={callees.map((to) => ({ from: app, to }))} />
      <AddCall label={addCall} calls={addable} />
    </>
  );
}

export function AppKnobs({ workload, apps }: { workload: WorkloadManifest; apps: Apps }): ReactNode {
  const { app: text } = useCallsText();
  const app = qualifiedName(workload.metadata);
  const isQueue = apps[app]?.queue === true;
  return (
    <Fold label={text.fold}>
      <div className="pl-4">
        <Calls app={app} apps={apps} />
        <AppKnob app={app} field="waitPerRequest" />
        <AppKnob app={app} field="concurrency" />
        <AppKnob app={app} field="maxCpu" />
        {!isQueue && <AppKnob app={app} field="connectionAge" />}
        {!isQueue && <AppKnob app={app} field="retries" />}
        <MoreRow label={text.more} onClick={() => editWorkload(workload, 'behaviour')} />
      </div>
    </Fold>
  );
}
