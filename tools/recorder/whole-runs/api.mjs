import { createInterface } from 'node:readline';

const PATHS = {
  Pod: '/api/v1/NS/pods',
  Event: '/api/v1/NS/events',
  ResourceQuota: '/api/v1/NS/resourcequotas',
  LimitRange: '/api/v1/NS/limitranges',
  PersistentVolumeClaim: '/api/v1/NS/persistentvolumeclaims',
  PersistentVolume: '/api/v1/persistentvolumes',
  Deployment: '/apis/apps/v1/NS/deployments',
  StatefulSet: '/apis/apps/v1/NS/statefulsets',
  Job: '/apis/batch/v1/NS/jobs',
  CronJob: '/apis/batch/v1/NS/cronjobs',
  HorizontalPodAutoscaler: '/apis/autoscaling/v2/NS/horizontalpodautoscalers',
  PodDisruptionBudget: '/apis/policy/v1/NS/poddisruptionbudgets',
  PriorityClass: '/apis/scheduling.k8s.io/v1/priorityclasses',
  StorageClass: '/apis/storage.k8s.io/v1/storageclasses',
};

export const FORCE = { kind: 'DeleteOptions', apiVersion: 'v1', gracePeriodSeconds: 0 };

export function pathOf(kind, ns) {
  if (!PATHS[kind]) throw new Error(`the recorder cannot play a ${kind}`);
  return PATHS[kind].replace('NS/', ns ? `namespaces/${ns}/` : '');
}

export const strategicPatch = (cluster, path, body) =>
  cluster.api('PATCH', path, body, 'application/strategic-merge-patch+json');

/** Calls `onChange(type, object)` for the kind's objects in all namespaces, for `seconds`. */
export function watch(cluster, kind, seconds, onChange) {
  const path = `${pathOf(kind)}?watch=1&resourceVersion=0&timeoutSeconds=${seconds}`;
  const read = (reply) => {
    reply.on('end', () => {
      throw new Error(`the watch of ${kind} ended, so the recording is void`);
    });
    createInterface({ input: reply }).on('line', (line) => {
      const { type, object } = JSON.parse(line);
      onChange(type, object);
    });
  };
  cluster.open('GET', path, {}, read).end();
}
