import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** In each of these folders, a subfolder imports only those before it. Files beside the subfolders come last. */
const ORDER = {
  src: 'kube gke scenario library engine analysis text kubectl grading worker cli ui',
  'src/engine':
    'base history cluster traffic kubelet api cloud volumes scheduler vpa hpa admission controllers ca nap ca-gke actions views checkpoint',
  'src/ui': 'state kit charts graph inspector gestures files analysis learn app',
};

/** The world names the state of every controller, so types may point either way within the engine. */
const TYPES_ARE_FREE = 'src/engine';

const fromRoot = (path) => relative(ROOT, path).replaceAll(sep, '/');

/** The subfolder of `parent` that holds `path`: '' for a file of the parent itself, null if it is outside. */
function subfolderOf(path, parent) {
  if (!path.startsWith(`${parent}/`)) return null;
  const [first, ...rest] = path.slice(parent.length + 1).split('/');
  return rest.length > 0 || ORDER[parent].split(' ').includes(first) ? first : '';
}

/** Why `from` may not import `to`, or null if it may. */
function findViolation(from, to, typesOnly) {
  if (from.startsWith('src/ui/') && to.startsWith('src/cli/')) return 'The page does not import the command.';
  if (from.startsWith('src/ui/') && to.startsWith('src/engine/') && !typesOnly) {
    return 'The page takes only types from the engine.';
  }
  for (const [parent, list] of Object.entries(ORDER)) {
    const order = [...list.split(' '), ''];
    const [source, target] = [subfolderOf(from, parent), subfolderOf(to, parent)];
    if (source === null || target === null || (typesOnly && parent === TYPES_ARE_FREE)) continue;
    const unlisted = [source, target].find((folder) => !order.includes(folder));
    if (unlisted) return `Give ${parent}/${unlisted} its place in tools/lint/import-order.mjs.`;
    if (order.indexOf(target) > order.indexOf(source)) return `In ${parent}, imports point to the left: ${list}.`;
  }
  return null;
}

function create(context) {
  function check(node) {
    const path = node.source?.value;
    if (typeof path !== 'string' || !path.startsWith('.')) return;
    const to = fromRoot(resolve(dirname(context.filename), path));
    const message = findViolation(fromRoot(context.filename), to, (node.importKind ?? node.exportKind) === 'type');
    if (message) context.report({ node, message });
  }
  return {
    ImportDeclaration: check,
    ImportExpression: check,
    ExportNamedDeclaration: check,
    ExportAllDeclaration: check,
  };
}

export default { meta: { name: 'scalescope' }, rules: { 'import-order': { create } } };
