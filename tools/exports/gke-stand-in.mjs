// A mock of GKE's API on loopback, for running the real gcloud. It stores requests without validating them.
import { once } from 'node:events';
import http from 'node:http';

const DONE = { name: 'operation', status: 'DONE' };
const RUNNING = { status: 'RUNNING', endpoint: '127.0.0.1', masterAuth: { clusterCaCertificate: 'eA==' } };

function updateCluster(cluster, update) {
  const pool = cluster.nodePools.find(({ name }) => name === update.desiredNodePoolId);
  if (pool) pool.autoscaling = update.desiredNodePoolAutoscaling;
  if (update.desiredLocations) cluster.locations = update.desiredLocations;
  if (update.desiredVerticalPodAutoscaling) cluster.verticalPodAutoscaling = update.desiredVerticalPodAutoscaling;
  cluster.autoscaling = { ...cluster.autoscaling, ...update.desiredClusterAutoscaling };
}

function updatePool(pool, { labels, taints, machineType, locations, nodeCount, upgradeSettings, autoscaling }) {
  if (upgradeSettings) pool.upgradeSettings = upgradeSettings;
  if (autoscaling) pool.autoscaling = autoscaling;
  if (labels) pool.config.labels = labels.labels;
  if (taints) pool.config.taints = taints.taints;
  if (machineType) pool.config.machineType = machineType;
  if (locations) pool.locations = locations;
  if (nodeCount !== undefined) pool.initialNodeCount = nodeCount;
}

/** It holds one cluster, as `state.cluster`. */
function answer(state, method, path, body) {
  if (path.includes('/services/')) return { state: 'ENABLED' };
  if (!path.includes('/clusters')) return DONE;
  const { cluster } = state;
  const poolName = /\/nodePools\/([^/:]+)/.exec(path)?.[1];
  const pool = cluster?.nodePools.find(({ name }) => name === poolName);
  if (poolName && !pool) return undefined;
  if (method === 'GET') return pool ?? cluster;
  if (body.cluster) state.cluster = { ...body.cluster, ...RUNNING };
  else if (body.nodePool) cluster.nodePools.push(body.nodePool);
  else if (method === 'DELETE') cluster.nodePools = cluster.nodePools.filter((each) => each !== pool);
  else if (pool) updatePool(pool, body);
  else updateCluster(cluster, body.update);
  return DONE;
}

/** Resolves to the environment in which gcloud talks to the stand-in, and to nothing else. */
export async function startGkeStandIn(home) {
  const state = { cluster: undefined };
  const serve = async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
    const reply = answer(state, request.method, request.url.split('?')[0], body);
    response.writeHead(reply ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(reply ?? {}));
  };
  const server = http.createServer((request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  return {
    PATH: process.env.PATH,
    HOME: home,
    // The stand-in refuses to tunnel, so a request for any other service ends here.
    HTTPS_PROXY: url,
    CLOUDSDK_API_ENDPOINT_OVERRIDES_CONTAINER: url,
    CLOUDSDK_API_ENDPOINT_OVERRIDES_SERVICEUSAGE: url,
    CLOUDSDK_AUTH_DISABLE_CREDENTIALS: 'true',
    CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK: 'true',
    CLOUDSDK_CORE_CHECK_GCE_METADATA: 'false',
    CLOUDSDK_CORE_DISABLE_USAGE_REPORTING: 'true',
    CLOUDSDK_CORE_DISABLE_PROMPTS: 'true',
    CLOUDSDK_CORE_PROJECT: 'example',
    CLOUDSDK_COMPUTE_ZONE: 'us-central1-a',
  };
}
