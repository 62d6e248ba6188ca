import { qualifiedName } from '../../kube/manifests';
import type { Finding } from '../history/decision';
import type { VpaEntry } from './entries';
import type { VpaIdentity } from './evidence';

export function channelOf({ source, app }: VpaEntry): Pick<Finding, 'controller' | 'subject'> {
  return {
    controller: source.kind === 'MultidimPodAutoscaler' ? 'MPA' : 'VPA',
    subject: { kind: 'workload', name: app },
  };
}

export function identityOf({ app, source, config }: VpaEntry): VpaIdentity {
  return { app, source: { kind: source.kind, name: qualifiedName(source.metadata) }, mode: config.mode };
}
