// Runs the HPA controller behind a proxy that answers the three metrics APIs and watches its writes.
// Each case lives in a namespace of its own and registers a handler for it:
//   onScaleRead(scale), onScaleWrite(replicas, code), onStatus(status), onEvent(event), onMetricsServed()
//   podMetrics(), podsMetric(name), objectMetric(name), externalMetric(name): items, or an HTTP error code
import http from 'node:http';
import { HOST } from './cluster.mjs';
import { timestamp, until } from './util.mjs';

const GROUPS = {
  'metrics.k8s.io': 'v1beta1',
  'custom.metrics.k8s.io': 'v1beta2',
  'external.metrics.k8s.io': 'v1beta1',
};

function metricsReply(handler, group, ns, rest) {
  const list = (kind, items, shape) =>
    typeof items === 'number'
      ? items
      : { kind, apiVersion: `${group}/${GROUPS[group]}`, metadata: {}, items: items.map(shape) };
  const now = timestamp(Date.now() / 1000);
  const name = rest.at(-1);
  if (group === 'metrics.k8s.io') {
    return list('PodMetricsList', handler.podMetrics(), (m) => ({
      metadata: { name: m.pod, namespace: ns },
      timestamp: timestamp(m.timestamp),
      window: `${m.window}s`,
      containers: Object.entries(m.containers).map(([container, usage]) => ({ name: container, usage })),
    }));
  }
  if (group === 'external.metrics.k8s.io') {
    return list('ExternalMetricValueList', handler.externalMetric(name), (value, i) => ({
      metricName: name,
      metricLabels: { series: `${i}` },
      timestamp: now,
      value,
    }));
  }
  return list('MetricValueList', rest[1] === '*' ? handler.podsMetric(name) : handler.objectMetric(name), (m) => ({
    describedObject: { namespace: ns, name: m.pod ?? rest[1] },
    metric: { name },
    timestamp: now,
    value: m.value,
  }));
}

export async function startHpaRig(cluster) {
  const handlers = new Map();
  let watchingPods = false;

  async function serve(req, res) {
    const path = decodeURIComponent(req.url.split('?')[0]);
    const json = (body) => res.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const [, , group, version, , metricsNs, ...rest] = path.split('/');
    if (path === '/apis') {
      const groups = await cluster.api('GET', '/apis');
      for (const [name, v] of Object.entries(GROUPS)) {
        const entry = { groupVersion: `${name}/${v}`, version: v };
        groups.groups.push({ name, versions: [entry], preferredVersion: entry });
      }
      return json(groups);
    }
    if (path === '/api') return json(await cluster.api('GET', '/api'));
    if (GROUPS[group] && !metricsNs) {
      const resources = [
        {
          name: group === 'metrics.k8s.io' ? 'pods' : 'values',
          namespaced: true,
          kind: 'Metrics',
          verbs: ['get', 'list'],
        },
      ];
      return json({ kind: 'APIResourceList', apiVersion: 'v1', groupVersion: `${group}/${version}`, resources });
    }
    const handler = handlers.get(path.match(/\/namespaces\/([^/]+)\//)?.[1]);
    if (GROUPS[group]) {
      const reply = handler ? metricsReply(handler, group, metricsNs, rest) : 404;
      handler?.onMetricsServed?.();
      return typeof reply === 'number' ? res.writeHead(reply, { 'content-type': 'text/plain' }).end() : json(reply);
    }

    const body = Buffer.concat(await req.toArray());
    if (path === '/api/v1/pods' && req.url.includes('watch=')) watchingPods = true;
    if (req.method === 'POST' && path.endsWith('/events')) handler?.onEvent?.(JSON.parse(body));
    const headers = {
      accept: req.headers.accept ?? '*/*',
      'content-type': 'application/json',
      'content-length': body.length,
    };
    if (req.headers['content-type']) headers['content-type'] = req.headers['content-type'];
    const upstream = cluster.open(req.method, req.url, headers, async (reply) => {
      res.writeHead(reply.statusCode, { 'content-type': reply.headers['content-type'] ?? 'application/json' });
      if (!handler) return (res.flushHeaders(), reply.on('error', () => res.destroy()).pipe(res));
      const text = Buffer.concat(await reply.toArray());
      if (path.endsWith('/scale') && req.method === 'GET') handler.onScaleRead(JSON.parse(text));
      if (path.endsWith('/scale') && req.method === 'PUT')
        handler.onScaleWrite(JSON.parse(body).spec.replicas ?? 0, reply.statusCode);
      if (path.endsWith('/status')) handler.onStatus(JSON.parse(body).status, reply.statusCode);
      res.end(text);
    });
    upstream.on('error', () => res.destroy()).end(body);
    res.on('close', () => res.writableEnded || upstream.destroy());
  }

  const server = http.createServer({ keepAliveTimeout: 120_000 }, (req, res) =>
    serve(req, res).catch((error) => (console.error(error), res.destroy())),
  );
  await new Promise((done) => server.listen(cluster.proxyPort, HOST, done));

  async function startController(flags = []) {
    watchingPods = false;
    const controller = cluster.runControllers(
      'horizontal-pod-autoscaler-controller',
      cluster.kubeconfig(`http://${HOST}:${cluster.proxyPort}`),
      ['--concurrent-horizontal-pod-autoscaler-syncs=20', ...flags],
    );
    await until('the HPA controller', () => watchingPods, 120_000);
    return controller;
  }
  return { handlers, startController };
}
