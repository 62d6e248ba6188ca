// Splits text as people paste it: outputs one after another, with prompts, code fences and messages between them.

export type SectionKind = 'document' | 'command' | 'message' | 'error' | 'helm' | 'other';

export interface Section {
  kind: SectionKind;
  /** Of its first line, from 1. */
  line: number;
  lines: string[];
}

interface OpenDocument {
  section: Section;
  /** Of its top-level keys. */
  indent: number;
  keys: Set<string>;
}

/** Only this much of a line's start is used to classify it. */
const HEAD = 400;
const MARKER = /^(?:---|\.\.\.)(?=\s|$)/;
const FENCE = /^(?:`{3,}|~{3,})[^`]*$/;
const PROGRAM = /^(?:sudo )?(?:kubectl|kubecolor|k|oc|helm|gcloud|terraform|tofu|kustomize|cat|jq|yq) \S/;
const PROMPT = /^(?:\(\S+\) )?(?:[$%❯➜λ](?: |$)|(?:PS |[A-Z]:\\)[^>]*>|\[?[\w.-]+@[\w.-]+[: ][^$%#]*[$%#](?: |$))/;
const PROMPT_AND_PROGRAM = /^[^#"'{].*?[$%>❯✗] +(?:kubectl|k|helm|gcloud|terraform|tofu|kustomize|cat) /;
const HEREDOC = /<<-? ?["'\\]?(\w+)/;
/** What a shell shows before each line of a heredoc, and what quotes a mail. */
const CONTINUATION = /^(?:pipe )?(?:heredoc)?>(?: |$)/;
const MESSAGE =
  /^(?:Warning: |WARNING: |[IWE]\d{4} \d\d:|# Warning: |No resources found|\S+\/\S+ (?:created|configured|unchanged)\b)/;
const ERROR = /^(?:(?:error|Error|ERROR): \S|Error from server|Unable to connect to the server)/;
const HELM_FIELD =
  /^(?:NAME|LAST DEPLOYED|NAMESPACE|STATUS|REVISION|CHART|VERSION|APP_VERSION|DESCRIPTION|TEST SUITE|HOOKS|MANIFEST|Pulled|Digest):|^Release "/;
const HELM_TEXT = /^(?:NOTES|USER-SUPPLIED VALUES|COMPUTED VALUES):\s*$/;
/** No top-level field starts with a capital, but `Kind:` is a mistake that validation should report. */
const KEY = /^["'“”]?([a-z_$<][\w./$<-]*|A[pP][iI]Version|Kind|Metadata|Spec)["'“”]? *[:：](?:\s|$|(?<=：)|[{[])/;
const OTHER_YAML = /^(?:-(?:\s*$| +(?:[{[&]|["']?[\w./-]+["']?:(?:\s|$)))|[&!][^\s[]+(?:\s|$)|[?:] |\*\w+ *:|\{\{)/;
/** A heading such as `hpa.yaml:`. */
const FILE_NAME = /^\S+\.(?:ya?ml|json):\s*$/;
const OBJECT_START = /^(?:- +)?(?:apiVersion|kind|addonsConfig):/;
const FLOW_START = /^(?:\{(?!\{)|\[\s*(?:$|[{["\]]|\d+\s*(?:,|$)))/;
const FLOW_TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|(?<=[\s:,[{])'[^'\n]*'|(?<=^|\s)#.*|[{}[\]]/g;
/** gcloud sorts its keys, so a cluster or a pool begins with one of these. */
const GCLOUD_START = new Set(['addonsConfig', 'autopilot', 'autoscaling', 'config']);

function indentOf(line: string): number {
  let indent = 0;
  while (line[indent] === ' ') indent++;
  return indent;
}

const headOf = (line: string): string => line.trimStart().slice(0, HEAD);
const isEmpty = (head: string): boolean => head === '' || head.startsWith('#') || /^%(?:YAML|TAG) /.test(head);
const isYaml = (head: string): boolean => (KEY.test(head) && !FILE_NAME.test(head)) || OTHER_YAML.test(head);
const isCommand = (head: string): boolean =>
  !KEY.test(head) && (PROGRAM.test(head) || PROMPT.test(head) || PROMPT_AND_PROGRAM.test(head));

/** Whether a top-level key begins the next output, although no `---` came before it. */
function beginsAnother(key: string, keys: Set<string>): boolean {
  if (keys.has('selfLink') || keys.has('nodePools')) {
    return key === 'apiVersion' || key === 'kind' || (keys.has('selfLink') && GCLOUD_START.has(key)) || keys.has(key);
  }
  if (keys.size < 3) return false;
  if (keys.has('kind') && keys.has('metadata') && GCLOUD_START.has(key)) return true;
  const [first] = keys;
  return keys.has(key) && (key === first || key === 'apiVersion');
}

class Splitter {
  readonly sections: Section[] = [];
  private index = 0;
  private document: OpenDocument | null = null;
  private inHelmText = false;
  private heredocEnd: string | undefined;
  /** Caches the next YAML line that `interrupts` found, which is valid for every line before it. */
  private ahead = { index: -1, continues: false };

  private readonly lines: string[];

  constructor(lines: string[]) {
    this.lines = lines;
  }

  split(most: number): void {
    while (this.index < this.lines.length && this.sections.length <= most) this.readLine();
  }

  private get line(): string {
    return this.lines[this.index] ?? '';
  }

  private readLine(): void {
    const { line, document } = this;
    const indent = indentOf(line);
    if (document && indent > document.indent && !line.startsWith('```', indent)) return this.extend(document, line);
    const head = headOf(line);
    if (isEmpty(head)) return this.extend(document, line);
    if (this.inHelmText && !(indent === 0 && this.endsHelmText(head))) return this.add('helm');
    this.inHelmText = HELM_TEXT.test(head);
    if (CONTINUATION.test(line) && !isCommand(head)) return this.unquote();
    if (MARKER.test(head)) return this.close(line.slice(indent + '---'.length));
    if (FENCE.test(head) || head.trimEnd() === this.heredocEnd) {
      return document && indent > document.indent ? this.extend(document, line) : this.close('');
    }
    // Standard error can land in the middle of an output.
    if (MESSAGE.test(head)) return this.add('message', document);
    if (ERROR.test(head)) return this.add('error', document);
    if (this.inHelmText || HELM_FIELD.test(head)) return this.add('helm');
    if (isCommand(head)) return this.readCommand();
    if (FLOW_START.test(head) && !(document && this.awaitsValue(document))) return this.readFlow();
    if (isYaml(head)) return this.readYaml(head, indent);
    return document && this.interrupts(document) ? this.extend(document, line) : this.add('other');
  }

  private endsHelmText(head: string): boolean {
    return /^(?:---|\{)\s*$/.test(head) || OBJECT_START.test(head) || FENCE.test(head) || PROMPT.test(head);
  }

  private awaitsValue({ section }: OpenDocument): boolean {
    return /:\s*$|^\s*[&!]\S*\s*$/.test(section.lines.at(-1)?.slice(-HEAD) ?? '');
  }

  private extend(document: OpenDocument | null, line: string): void {
    document?.section.lines.push(line);
    this.index++;
  }

  /** Ends the document. What is left of the line is read next. */
  private close(rest: string): void {
    this.document = null;
    this.lines[this.index] = rest.trimStart();
  }

  /** Takes the line as text of a kind. That ends the document, unless it is given. */
  private add(kind: SectionKind, within: OpenDocument | null = null): void {
    const last = this.sections.at(-1);
    if (last?.kind === kind && !within) {
      while (last.line + last.lines.length <= this.index) last.lines.push('');
      last.lines.push(this.line);
    } else this.sections.push({ kind, line: this.index + 1, lines: [this.line] });
    within?.section.lines.push('');
    this.document = within;
    this.index++;
  }

  private unquote(): void {
    for (let index = this.index; CONTINUATION.test(this.lines[index] ?? ''); index++) {
      this.lines[index] = this.lines[index]?.replace(/^(?:(?:pipe )?(?:heredoc)?>(?: |$))+/, '') ?? '';
    }
  }

  private readCommand(): void {
    for (let continues = true; continues && this.index < this.lines.length;) {
      this.heredocEnd = HEREDOC.exec(this.line)?.[1] ?? this.heredocEnd;
      continues = this.line.endsWith('\\');
      this.add('command');
    }
  }

  private readYaml(head: string, indent: number): void {
    const key = KEY.exec(head)?.[1];
    const { document } = this;
    if (document && !(key && beginsAnother(key, document.keys))) {
      if (key) document.keys.add(key);
      return this.extend(document, this.line);
    }
    const last = this.sections.at(-1);
    const followsText = last?.kind === 'other' && last.line + last.lines.length > this.index;
    if (followsText && indent > 0 && !OBJECT_START.test(head)) return this.add('other');
    // A selection that starts at the first word leaves out the indentation of the first line only.
    const next = this.lines[this.index + 1] ?? '';
    const isCut = /^apiVersion: \S/.test(head) && /^ *(?:kind|items):/.test(next) && indentOf(next) !== indent;
    const line = isCut ? ' '.repeat(indentOf(next)) + this.line.trimStart() : this.line;
    const section: Section = { kind: 'document', line: this.index + 1, lines: [] };
    this.sections.push(section);
    this.document = { section, indent: indentOf(line), keys: new Set(key ? [key] : []) };
    this.extend(this.document, line);
  }

  /** JSON, or YAML in braces, ends at its last bracket. */
  private readFlow(): void {
    const section: Section = { kind: 'document', line: this.index + 1, lines: [] };
    this.sections.push(section);
    for (let depth = 0; this.index < this.lines.length; this.index++) {
      const { line } = this;
      const start = line.slice(0, HEAD);
      if (depth > 0 && (MARKER.test(start) || FENCE.test(start) || PROMPT.test(start))) break;
      for (const { 0: token, index } of line.matchAll(FLOW_TOKEN)) {
        if (token === '{' || token === '[') depth++;
        else if ((token === '}' || token === ']') && --depth === 0) {
          section.lines.push(line.slice(0, index + 1));
          return this.close(line.slice(index + 1).replace(/^,/, ''));
        }
      }
      section.lines.push(line);
    }
    this.document = null;
  }

  /** Whether the document continues after this line. If so, the line is an error for the parser to report. */
  private interrupts(document: OpenDocument): boolean {
    for (let index = this.index + 1; this.ahead.index <= this.index; index++) {
      const line = this.lines[index];
      const head = headOf(line ?? '');
      const key = indentOf(line ?? '') <= document.indent ? KEY.exec(head)?.[1] : undefined;
      if (line === undefined || MARKER.test(head) || FENCE.test(head) || FLOW_START.test(head) || isCommand(head)) {
        this.ahead = { index, continues: false };
      } else if (isYaml(head)) {
        const begins = key ? beginsAnother(key, document.keys) : /^ *apiVersion:/.test(line) && document.keys.size > 3;
        this.ahead = { index, continues: !begins };
      }
    }
    return this.ahead.continues;
  }
}

/** In order. Blank lines, comments, `---` and fences between them belong to none. Stops soon after `most`. */
export function sectionsOf(text: string, most: number): Section[] {
  const splitter = new Splitter(text.split('\n'));
  splitter.split(most);
  return splitter.sections;
}
