// A throwaway control plane on loopback: etcd, kube-apiserver and whichever component a suite adds.
import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { until } from './util.mjs';

export const HOST = '127.0.0.1';

// Without these plugins, objects are stored as written and need no namespace, account or priority class.
const ADMISSION_OFF =
  'NamespaceLifecycle,ServiceAccount,TaintNodesByCondition,DefaultTolerationSeconds,Priority,LimitRanger,ResourceQuota,PodSecurity';

/** Uses ports `port` to `port + 3`. Every process it starts ends when this one does. */
export async function startCluster(port) {
  const dir = mkdtempSync(join(tmpdir(), 'recorder-'));
  const children = new Set();
  process.on('exit', () => {
    for (const child of children) child.kill('SIGKILL');
    if (!process.env.KEEP_LOGS) rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

  const file = (name, content) => {
    writeFileSync(join(dir, name), typeof content === 'string' ? content : JSON.stringify(content));
    return join(dir, name);
  };
  const run = (name, args, { pipe = false } = {}) => {
    const output = openSync(join(dir, `${name}.log`), 'a');
    const binary = process.env.K8S_BIN ? join(process.env.K8S_BIN, name) : name;
    const child = spawn(binary, args, {
      stdio: ['ignore', output, pipe ? 'pipe' : output],
      env: { PATH: process.env.PATH, GOGC: '400' },
    });
    children.add(child);
    const ended = new Promise((done) => child.on('exit', () => done(children.delete(child))));
    return { stderr: child.stderr, stop: () => (child.kill('SIGKILL'), ended) };
  };

  const token = randomBytes(16).toString('hex');
  const key = file(
    'accounts.key',
    generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' }),
  );
  const [etcd, peer] = [`http://${HOST}:${port + 1}`, `http://${HOST}:${port + 2}`];
  run('etcd', [
    `--data-dir=${join(dir, 'etcd')}`,
    `--listen-client-urls=${etcd}`,
    `--advertise-client-urls=${etcd}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
  ]);
  run('kube-apiserver', [
    `--etcd-servers=${etcd}`,
    `--bind-address=${HOST}`,
    `--advertise-address=${HOST}`,
    `--secure-port=${port}`,
    `--cert-dir=${dir}`,
    `--token-auth-file=${file('tokens.csv', `${token},recorder,1,system:masters\n`)}`,
    '--anonymous-auth=false',
    `--service-account-key-file=${key}`,
    `--service-account-signing-key-file=${key}`,
    `--service-account-issuer=https://${HOST}:${port}`,
    '--service-cluster-ip-range=10.96.0.0/24',
    '--endpoint-reconciler-type=none',
    '--enable-priority-and-fairness=false',
    `--disable-admission-plugins=${ADMISSION_OFF}`,
  ]);

  const certificate = join(dir, 'apiserver.crt');
  await until('the serving certificate', () => existsSync(join(dir, 'apiserver.key')), 120_000, 200);
  const agent = new https.Agent({ keepAlive: true, ca: readFileSync(certificate) });
  const open = (method, path, headers, onResponse) =>
    https.request(
      { host: HOST, port, method, path, agent, headers: { ...headers, authorization: `Bearer ${token}` } },
      onResponse,
    );

  /** Resolves to { code, body, warnings } whatever the status code. */
  const request = (method, path, body) =>
    new Promise((done, fail) => {
      const payload = body === undefined ? '' : JSON.stringify(body);
      const headers = {
        'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
        'content-length': Buffer.byteLength(payload),
      };
      open(method, path, headers, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        done({
          code: response.statusCode,
          body: text.startsWith('{') ? JSON.parse(text) : text,
          warnings: response.headersDistinct.warning ?? [],
        });
      })
        .on('error', fail)
        .end(payload);
    });
  /** Resolves to the body; throws unless the call succeeded. */
  const api = async (method, path, body) => {
    const reply = await request(method, path, body);
    if (reply.code >= 300) throw new Error(`${method} ${path}: ${reply.code} ${reply.body.message ?? reply.body}`);
    return reply.body;
  };
  const kubeconfig = (proxyUrl) =>
    file('kubeconfig.json', {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'local',
      clusters: [
        {
          name: 'local',
          cluster: proxyUrl
            ? { server: proxyUrl }
            : { server: `https://${HOST}:${port}`, 'certificate-authority': certificate },
        },
      ],
      users: [{ name: 'local', user: proxyUrl ? {} : { token } }],
      contexts: [{ name: 'local', context: { cluster: 'local', user: 'local' } }],
    });
  const runControllers = (names, config, extra = []) =>
    run('kube-controller-manager', [
      `--kubeconfig=${config}`,
      `--controllers=${names}`,
      '--leader-elect=false',
      '--secure-port=0',
      `--bind-address=${HOST}`,
      '--kube-api-qps=1000',
      '--kube-api-burst=1000',
      '--kube-api-content-type=application/json',
      ...extra,
    ]);

  await until(
    'kube-apiserver',
    () =>
      request('GET', '/readyz').then(
        (reply) => reply.code === 200,
        () => false,
      ),
    180_000,
    300,
  );
  return { proxyPort: port + 3, file, run, runControllers, open, request, api, kubeconfig };
}
