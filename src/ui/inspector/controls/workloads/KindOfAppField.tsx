import { omit } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { fieldsAt } from '../../../../kube/schema/plain-data';
import { GPU_RESOURCE } from '../../../../kube/well-known';
import type { AppSpec } from '../../../../scenario/app-spec';
import type { CallsText } from '../../../../text/calls-catalog';
import { useField } from '../../../kit/form/context';
import { Select } from '../../../kit/inputs';
import { useCallsText } from '../use-calls-text';
import { appDraftOf } from './app-draft';

interface KindOfApp {
  /** What makes it this kind. */
  traits: Pick<AppSpec, (typeof TRAITS)[number]>;
  /** For a new app: figures at which two pods are about half busy. */
  usage: AppSpec;
  requests: { cpu: string; memory: string };
  gpus?: number;
}

const TRAITS = [
  'waitPerRequest',
  'concurrency',
  'maxCpu',
  'connectionAge',
  'queue',
  'startup',
  'startupCpu',
  'warmup',
] as const;

const KINDS: Record<keyof CallsText['kinds']['all'], KindOfApp> = {
  web: {
    traits: { startup: '10s' },
    usage: { load: 25, cpuPerRequest: '10ms', memory: '128Mi' },
    requests: { cpu: '250m', memory: '256Mi' },
  },
  singleThreaded: {
    traits: { maxCpu: 1, startup: '5s' },
    usage: { load: 100, cpuPerRequest: '10ms', memory: '192Mi' },
    requests: { cpu: '1', memory: '256Mi' },
  },
  jvm: {
    traits: { concurrency: 200, startup: '45s', startupCpu: 1, warmup: '90s' },
    usage: { load: 100, cpuPerRequest: '10ms', memory: '768Mi' },
    requests: { cpu: '1', memory: '1Gi' },
  },
  grpc: {
    traits: { connectionAge: '30m', startup: '5s' },
    usage: { load: 250, cpuPerRequest: '2ms', memory: '128Mi' },
    requests: { cpu: '500m', memory: '256Mi' },
  },
  worker: {
    traits: { queue: true, concurrency: 1, startup: '10s' },
    usage: { load: 5, cpuPerRequest: '200ms', memory: '256Mi' },
    requests: { cpu: '1', memory: '512Mi' },
  },
  model: {
    traits: { waitPerRequest: '2s', concurrency: 16, startup: '2m' },
    usage: {
      load: 8,
      cpuPerRequest: '20ms',
      memory: '3Gi',
      metrics: { requests_waiting: 'backlog', requests_running: 'inFlight' },
    },
    requests: { cpu: '500m', memory: '4Gi' },
    gpus: 1,
  },
};

const NAMES = Object.keys(KINDS) as (keyof typeof KINDS)[];

/** Fills in a workload's draft. `resourcesAt` is given for a new workload, whose usage and resources are filled in too. */
export function KindOfAppField({ resourcesAt }: { resourcesAt?: (string | number)[] }): ReactNode {
  const { kinds: text } = useCallsText();
  const [chosen, setChosen] = useState<keyof typeof KINDS>();
  const [app, resources] = [useField('app'), useField(resourcesAt ?? '')];
  function choose(value: string): void {
    const name = NAMES.find((each) => each === value);
    setChosen(name);
    if (!name) return;
    const kind = KINDS[name];
    const usage = resourcesAt && { metrics: undefined, ...appDraftOf(kind.usage) };
    app.set({ ...omit(fieldsAt(app.value), TRAITS), ...usage, ...kind.traits });
    if (!resourcesAt) return;
    const limits = {
      ...omit(fieldsAt(resources.value, 'limits'), [GPU_RESOURCE]),
      ...(kind.gpus && { [GPU_RESOURCE]: kind.gpus }),
    };
    const requests = { ...fieldsAt(resources.value, 'requests'), ...kind.requests };
    resources.set({ requests, ...(Object.keys(limits).length > 0 && { limits }) });
  }
  return (
    <Select
      text={{ label: text.label, help: chosen ? text.all[chosen].help : text.help[resourcesAt ? 'new' : 'existing'] }}
      options={[{ value: '', label: text.choose }, ...NAMES.map((value) => ({ value, label: text.all[value].label }))]}
      value={chosen ?? ''}
      onChange={choose}
    />
  );
}
