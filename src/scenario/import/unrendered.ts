import { load, YAMLException } from 'js-yaml';
import { fieldsAt } from '../../kube/schema/plain-data';
import type { InputFile } from './documents';
import type { Remark } from './notes';

// Kustomizations, charts and Terraform files describe manifests that only their own tools can produce.

const KUSTOMIZATION_NAME = /(?:^|[\\/])(?:kustomization\.ya?ml|Kustomization)$/;
const KUSTOMIZATION_TEXT = /^apiVersion: *["']?kustomize\.config\.k8s\.io\//m;
const CHART_NAME = /(?:^|[\\/])Chart\.ya?ml$/;
const CHART_TEXT = [/^apiVersion: *["']?v[12]\b/m, /^name:/m, /^version:/m];
const CHART_PART = /[\\/](?:(?:templates|charts|crds|ci)[\\/]|values[^\\/]*$)/g;
const TERRAFORM_NAME = /\.(?:tf|tf\.json|tfvars|tfstate)$/i;
const TERRAFORM_TEXT = /^(?:(?:resource|module|provider) "[\w-]+"(?: "[\w-]+")?|terraform) \{/m;
/** These change nothing about scheduling or scaling. */
const HARMLESS_FIELDS = new Set(
  'apiVersion kind metadata resources images configMapGenerator secretGenerator generatorOptions'.split(' '),
);
const LONGEST_KUSTOMIZATION = 20_000;

const directoryOf = (path: string): string => path.slice(0, Math.max(0, path.search(/[\\/][^\\/]*$/))) || '.';

/** Whether it does no more than list files in and below its own directory. */
function onlyLists(text: string): boolean {
  if (text.length > LONGEST_KUSTOMIZATION) return false;
  try {
    const fields = fieldsAt(load(text));
    const isBelow = (path: unknown): boolean => typeof path === 'string' && !/^\/|\.\.|:|\.com\//.test(path);
    const hasOtherFields = Object.entries(fields).some(([key, value]) => value !== null && !HARMLESS_FIELDS.has(key));
    return !hasOtherFields && Array.isArray(fields.resources) && fields.resources.every(isBelow);
  } catch (error) {
    if (error instanceof YAMLException) return false;
    throw error;
  }
}

/** Returns a function that gives the note for a file that must be rendered first, or null. */
export function createUnrenderedCheck(files: InputFile[]): (file: InputFile) => Remark | null {
  const charts = new Set(files.filter(({ name }) => CHART_NAME.test(name)).map(({ name }) => directoryOf(name)));
  const isInChart = (name: string): boolean =>
    [...`./${name}`.matchAll(CHART_PART)].some(({ index }) => charts.has(name.slice(0, Math.max(0, index - 2)) || '.'));
  return ({ name, text, found }) => {
    if (found && isInChart(name)) return { code: 'part-of-chart', values: {} };
    if (KUSTOMIZATION_NAME.test(name) || (KUSTOMIZATION_TEXT.test(text) && text.match(/^kind:/gm)?.length === 1)) {
      return { code: files.length > 1 && onlyLists(text) ? 'plain-kustomization' : 'kustomization', values: {} };
    }
    const hasKind = /\bkind"?:/.test(text);
    if (CHART_NAME.test(name) || (!hasKind && CHART_TEXT.every((line) => line.test(text))))
      return { code: 'chart', values: {} };
    return TERRAFORM_NAME.test(name) || (!hasKind && TERRAFORM_TEXT.test(text))
      ? { code: 'terraform', values: {} }
      : null;
  };
}
