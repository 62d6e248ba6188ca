// Removes the intended differences between the console's answer and real kubectl's.
import { load } from 'js-yaml';
import { english } from '../../../src/text/catalog.ts';

/** The fields of `describe` that are not simulated, with whatever is indented under them. */
const UNSIMULATED = [
  'IPs?|Service Account|Container ID|Image ID|(Host )?Ports?|Environment|Mounts|Volumes|Volume Claims',
  'Lease|Addresses|System Info|Description|Generation|Resource Version|Selector(?=:\\n)',
];
const UNSIMULATED_FIELD = new RegExp(`^( *)(?:${UNSIMULATED.join('|')}):.*\\n(?:\\1 .*\\n)*`, 'gm');
const HEARTBEAT_COLUMN = /LastHeartbeatTime +|(?<=------ +)-{17} +(?=-{18} )|Mon, 01 Jan 0001 \S+ \S+ +/g;

/** The console warns of the usage that it assumes for a new app. */
const ASSUMED_USAGE = /^Warning: .*Manifests hold no load or usage.*\n/gm;

const squeezed = (text) => text.replace(/(?<=\S) +/g, ' ').replace(/^ {8,}/gm, '\t');

/** For lines that kubectl prints in no fixed order. */
const sortedRuns = (text, runs) => text.replace(runs, (lines) => lines.split('\n').sort().join('\n'));
const EVENTS = /(\n.*\b(Normal|Warning) .*)+/g;
const LIMIT_ROWS = /(\n(Container|Pod)  +\w.*)+/g;

/** The fields of `real` that `ours` has too, in their order. A new object has another UID and age there. */
function pruned(real, ours) {
  if (typeof real !== 'object' || typeof ours !== 'object' || !real || !ours) return real;
  if (Array.isArray(real)) return real.map((item, index) => pruned(item, ours[index]));
  const keys = Object.keys(real).filter((key) => key in ours && key !== 'uid' && key !== 'creationTimestamp');
  return Object.fromEntries(keys.map((key) => [key, pruned(real[key], ours[key])]));
}

function descriptions(real, ours) {
  const shown = real
    .replace(UNSIMULATED_FIELD, '')
    .replace(HEARTBEAT_COLUMN, '')
    .replace(/deprecated\.daemonset\.template\.generation: \d+/, '<none>')
    .replace(/^(Node: .*)\/$/gm, '$1');
  // What is left out may have been the widest of its column.
  return (shown === real ? [real, ours] : [shown, ours].map(squeezed)).map((text) =>
    sortedRuns(sortedRuns(text, EVENTS), LIMIT_ROWS),
  );
}

/** kubectl leaves the tabs of a revision's template unaligned. */
const templates = (real, ours) =>
  [real.replace(UNSIMULATED_FIELD, ''), ours].map((text) => text.replace(/\s+/g, ' ').trim());

function errors(real, ours) {
  // A failed drain cordons nothing here, and kubectl 1.34 says "cannot delete" twice over.
  const error = real
    .replace(/\nSee 'kubectl .*/, '')
    .replace(/^node\/\S+ cordoned\n/, '')
    .replaceAll('cannot delete cannot delete', 'cannot delete');
  // The console adds hints of its own.
  return [error, ours.startsWith(`${error}\n`) ? error : ours];
}

const drainSteps = (text) =>
  sortedRuns(text.replace(`\n${english.kubectl.notes.draining}`, ''), /(\nevicting .*)+/g).replace(
    /(?<=Warning: ).*/,
    (warnings) => warnings.split('; ').sort().join('; '),
  );

/** Two texts, the real one first, which are equal if the answers agree. */
export function comparable(line, real, answer) {
  const ours = { ...answer, output: answer.output.replace(ASSUMED_USAGE, '') };
  const both = [real.output, ours.output];
  if (real.failed !== ours.failed) return [real, ours].map(({ failed, output }) => `failed: ${failed}\n${output}`);
  if (real.failed) return errors(...both);
  if (/-o[ =]?(jsonpath|custom-columns)/.test(line)) return both.map((text) => text.replace(/ +$/gm, '').trimEnd());
  // What kubectl generates is compared to the letter.
  if (/^(create|run) .*--dry-run=client/.test(line)) return both;
  if (line.startsWith('rollout') && real.output.includes('Pod Template:')) return templates(...both);
  if (/-o (yaml|json)/.test(line)) {
    const [all, some] = both.map((text) => load(text));
    return [pruned(all, some), pruned(some, some)].map((value) => JSON.stringify(value, null, 1));
  }
  if (line.startsWith('describe')) return descriptions(...both);
  if (line.startsWith('events')) return both.map((text) => sortedRuns(`\n${text}`, EVENTS));
  if (line.startsWith('drain')) return both.map(drainSteps);
  // The server has a Service of its own.
  return [real.output.replace(/(NAMESPACE +)?NAME .*CLUSTER-IP.*\n.*\n\n?/, '').trimEnd(), ours.output];
}
