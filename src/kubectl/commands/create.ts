import { qualifiedName } from '../../kube/manifests';
import { fail } from '../error';
import { integerFlag, valuesOf } from '../flags';
import { pods } from '../resources/pods';
import { withGroup, type Resource } from '../resources/resource';
import { deployments } from '../resources/workloads';
import { failUsage, WRITING, type Call, type Command, type Reply } from './command';
import { report } from './edit';
import { applyText } from './manifests';
import { namespaceFor } from './select';

/** `generated` has the fields that kubectl generates, in their order. A client's dry run asks no server, so it checks nothing. */
function create(call: Call, resource: Resource, name: string, generated: object): Reply[] {
  const subject = { resource, name, namespace: namespaceFor(call) };
  if (call.dryRun === 'client') return [{ ...report(call, subject, 'created'), generated }];
  const { pods: existing, workloads } = call.world;
  const key = qualifiedName(subject);
  if (resource === pods ? existing.has(key) : workloads.get(key)?.manifest.kind === resource.kind) {
    const problem = `${withGroup(resource.plural, resource)} "${name}" already exists`;
    fail(
      resource === pods
        ? `Error from server (AlreadyExists): ${problem}`
        : `error: failed to create deployment: ${problem}`,
    );
  }
  return applyText(call, JSON.stringify(generated));
}

function portsOf({ flags }: Call): { ports?: object[] } {
  const containerPort = integerFlag(flags, 'port');
  return containerPort === undefined ? {} : { ports: [{ containerPort }] };
}

/** `nginx`, given `example.com/library/nginx:1.27`. */
const containerNameOf = (image: string): string =>
  image
    .slice(image.lastIndexOf('/') + 1)
    .replace(/[:@].*/, '')
    .replace(/[_.]/g, '-');

export const createDeployment: Command = {
  name: 'create deployment',
  alias: 'create deploy',
  usage: 'NAME --image=IMAGE [--replicas=COUNT] [-- COMMAND...]',
  flags: ['image', 'replicas', 'port', ...WRITING],
  creates: true,
  run(call) {
    const { args, flags, trailing } = call;
    const images = valuesOf(call, 'image').flatMap((value) => value.split(','));
    if (images.length === 0) failUsage(call, 'required flag(s) "image" not set');
    const [name] = args;
    if (name === undefined || args.length > 1) failUsage(call, `exactly one NAME is required, got ${args.length}`);
    if (images.length > 1 && trailing.length > 0) fail('error: cannot specify multiple --image options and command');
    const labels = { app: name };
    const containers = images.map((image, index) => ({
      name: containerNameOf(image),
      image,
      ...(trailing.length > 0 && { command: trailing }),
      ...(index === 0 && portsOf(call)),
      resources: {},
    }));
    return create(call, deployments, name, {
      kind: 'Deployment',
      apiVersion: 'apps/v1',
      metadata: { name, namespace: flags.namespace, labels },
      spec: {
        replicas: integerFlag(flags, 'replicas') ?? 1,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers } },
        strategy: {},
      },
      status: {},
    });
  },
};

function parseLabels(text: string): Record<string, string> {
  const entries = text.split(',').map((pair) => {
    const [key, value, extra] = pair.split('=');
    return key && value !== undefined && extra === undefined
      ? [key, value]
      : fail(`error: unexpected label spec: ${pair}`);
  });
  return Object.fromEntries(entries) as Record<string, string>;
}

function parseEnv(text: string): { name: string; value?: string } {
  const [name, ...value] = text.split('=');
  return name && value.length > 0 ? { name, value: value.join('=') || undefined } : fail(`error: invalid env: ${text}`);
}

export const runPod: Command = {
  name: 'run',
  usage: 'NAME --image=IMAGE [--restart=Never] [-- ARG...]',
  flags: ['image', 'labels', 'env', 'port', 'restart', 'command', 'stdin', 'tty', 'rm', ...WRITING],
  shorthands: { l: 'labels' },
  creates: true,
  run(call) {
    const { flags, t } = call;
    const { image = failUsage(call, 'required flag(s) "image" not set'), restart: restartPolicy = 'Always' } = flags;
    const [name = failUsage(call, 'NAME is required for run'), ...words] = call.args;
    if (flags.stdin || flags.tty || flags.rm) fail(t.kubectl.errors.noTerminal);
    if (!['Always', 'OnFailure', 'Never'].includes(restartPolicy))
      failUsage(call, `invalid restart policy: ${restartPolicy}`);
    const [env, args] = [valuesOf(call, 'env').map(parseEnv), [...words, ...call.trailing]];
    const container = {
      name,
      image,
      ...(args.length > 0 && { [flags.command ? 'command' : 'args']: args }),
      ...portsOf(call),
      ...(env.length > 0 && { env }),
      resources: {},
    };
    return create(call, pods, name, {
      kind: 'Pod',
      apiVersion: 'v1',
      metadata: { name, namespace: flags.namespace, labels: flags.labels ? parseLabels(flags.labels) : { run: name } },
      spec: { containers: [container], restartPolicy, dnsPolicy: 'ClusterFirst' },
      status: {},
    });
  },
};
