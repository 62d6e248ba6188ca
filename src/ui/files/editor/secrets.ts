import { MANIFEST_SCHEMAS } from '../../../kube/kinds';
import { isDropped } from '../../../kube/schema/prune';
import { z } from '../../../kube/schema/zod';
import { ACTIONS, CHANGE_KINDS } from '../../../scenario/actions';
import { documentSchema, timingSchema } from '../../../scenario/scenario-document';

// A draft is stored while half typed, so it cannot be pruned like a parsed manifest. It is read line by line, and a
// value is kept only if a scenario would keep its field.

const LEFT_OUT = '# (not kept)';

/** Nothing inside these is kept, whatever its keys are called. */
const PAYLOAD = '(?:data|stringData|binaryData|env|envFrom|args|command)';
const PAYLOAD_KEY = new RegExp(`^${PAYLOAD}$`, 'i');
/** The same in a comment, or inside a string of JSON. */
const QUOTED_PAYLOAD = new RegExp(String.raw`\b${PAYLOAD}\\?["']?\s*:\s*(?:[{[]|$)`);
/** All of a Terraform state or plan counts as one. */
const SECRET_KIND = /"(?:format|terraform)_version"|\bkind\\?["']?\s*:\s*\\?["']?(?:\w*Secret|ConfigMap)/i;
const DOCUMENT_MARKER = /^(?:---|\.\.\.)\s*(?:#.*)?$/;
/** The keys inside these are user-defined. */
const MAPS = new Set(['labels', 'matchLabels', 'nodeSelector', 'selector', 'requests', 'limits', 'hard', 'nodes']);
/** A key, with or without quotes; a quoted value; or a comment. */
const TOKEN = /"([^"]*)"\s*:|'([^']*)'\s*:|(?<![\w./-])([\w./-]+):(?=\s|$)|"(?:[^"\\]|\\.)*"|'[^']*'|(?<=^|\s)#.*/g;
/** No value yet, or one such as `3` or `512Mi`, as after a misspelt key. */
const HARMLESS_VALUE = /^\s*(?:$|\{|\d{1,3}[a-z%]{0,2}\s*(?:$|[,}]))/i;
/** An env entry or an HTTP header, which may be pasted without the key above it. */
const NAMED_ENTRY = /(?:^\s*(?:- )?|\{\s*)"?name"?\s*:[^:]*$/;

let keptFields: Set<string> | undefined;

function findKeptFields(): Set<string> {
  const names = new Set<string>(CHANGE_KINDS);
  const collect = ({ zodSchema }: { zodSchema: z.core.$ZodType }): void => {
    if (!(zodSchema instanceof z.ZodObject)) return;
    for (const [name, field] of Object.entries<z.core.$ZodType>(zodSchema.shape)) {
      if (!isDropped(field)) names.add(name);
    }
  };
  const changes = Object.values(ACTIONS).flatMap(({ schema }) => schema ?? []);
  for (const schema of [documentSchema, timingSchema, ...changes, ...Object.values(MANIFEST_SCHEMAS)]) {
    z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any', override: collect });
  }
  return names;
}

const isKeptField = (name: string): boolean => (keptFields ??= findKeptFields()).has(name);

interface Parent {
  key: string;
  indent: number;
  isComment: boolean;
  /** The kind of content in the more deeply indented lines. */
  holds: 'fields' | 'prose' | 'secrets';
}

/** Where the part of a line that cannot be kept begins, if it has one. */
function firstSecretIn(line: string, previous: string, parent: Parent | undefined): number | null {
  let map = parent?.key ?? '';
  let hasKey = false;
  for (const { 0: token, 1: double, 2: single, 3: plain, index } of line.matchAll(TOKEN)) {
    const key = double ?? single ?? plain;
    if (key === undefined) continue;
    const [before, end] = [line.slice(0, index), index + token.length];
    // Text before the first key is not YAML: it may be a log line or a shell command.
    if (!hasKey && /[^\s{}[\],-]/.test(before)) return 0;
    hasKey = true;
    if (before.includes('}', before.lastIndexOf(map))) map = '';
    const isEntryValue = key === 'value' && NAMED_ENTRY.test(before.trim() ? before : previous);
    const isHarmless = !isEntryValue && (isKeptField(key) || MAPS.has(map));
    if (PAYLOAD_KEY.test(key) || !(isHarmless || HARMLESS_VALUE.test(line.slice(end)))) return end;
    if (MAPS.has(key)) map = key;
  }
  const isListItem = /^\s*(?:- |\[)/.test(line) && isKeptField(parent?.key ?? '');
  return hasKey || isListItem || /^[\s{}[\],-]*$/.test(line) ? null : 0;
}

/** A comment is prose unless it looks like `key: word` or contains a token. */
const isProse = (comment: string): boolean =>
  !/^[\s-]*(?!todo|note|fixme)["']?[\w./-]+["']?:(?:\s+\S*)?\s*$|[\w+=]{32}/i.test(comment);

/**
 * The text without the data of Secrets and ConfigMaps, env values, arguments, and whatever else a scenario would not
 * keep. The lines of `written`, the scenario that the text was begun from, are known to be safe.
 */
export function withoutSecrets(text: string, written: string): string {
  const safe = new Set(written.split('\n'));
  const kept: string[] = [];
  let parents: Parent[] = [];
  let [previous, isInSecret] = ['', false];
  for (const line of text.split('\n')) {
    if (DOCUMENT_MARKER.test(line)) [parents, isInSecret] = [[], false];
    const isComment = /^\s*#/.test(line);
    // Lines that were commented out keep their structure.
    const content = isComment ? line.replace(/#+ ?/, '') : line;
    if (line.trim() === '' || line.trim() === LEFT_OUT) {
      kept.push(line);
      continue;
    }
    // A list may be indented as far as its key, and still belongs to it.
    const indent = content.search(/\S|$/) + (/^\s*-(?:\s|$)/.test(content) ? 0.5 : 0);
    if (!isComment) parents = parents.filter((each) => !each.isComment && each.indent < indent);
    const holds = parents.find((each) => each.holds !== 'fields')?.holds;
    const isSecret = isInSecret || holds === 'secrets';
    const isText = isComment ? isProse(content) : holds === 'prose';
    const payload = QUOTED_PAYLOAD.exec(content);
    const cuts = [
      isSecret ? 0 : isText ? null : firstSecretIn(content, previous, parents.at(-1)),
      payload && payload.index + payload[0].indexOf(':') + 1,
    ].filter((each) => each !== null);
    const cut = cuts.length > 0 ? Math.min(...cuts) : null;

    if (cut === null || safe.has(line) || (cut > 0 && ['', LEFT_OUT].includes(content.slice(cut).trim())))
      kept.push(line);
    else if (cut > 0) kept.push(`${line.slice(0, cut + line.length - content.length)} ${LEFT_OUT}`);
    else if (!kept.at(-1)?.endsWith(LEFT_OUT)) kept.push(LEFT_OUT);

    const [, lead = '', key] = /^([\s-]*)["']?([\w./-]+)["']?\s*:/.exec(content) ?? [];
    const isCut = cut !== null && cut > 0 && !safe.has(line);
    const isBlockText = /:\s+[|>][\d+-]*\s*$/.test(content);
    if (isCut || (key !== undefined && !isComment)) {
      parents.push({
        key: key ?? '',
        indent: key === undefined ? Math.floor(indent) : lead.length,
        isComment,
        holds: isCut ? 'secrets' : isBlockText ? 'prose' : 'fields',
      });
    }
    isInSecret ||= !safe.has(line) && SECRET_KIND.test(content) && (!isText || content.startsWith('kind:'));
    previous = content;
  }
  return kept.join('\n');
}
