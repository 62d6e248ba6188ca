import { isFields } from '../kube/schema/plain-data';
import type { Catalog } from '../text/catalog';
import { fail } from './error';

// kubectl's JSONPath: text with paths in braces, and `range`. Libraries implement RFC 9535, which has no templates and
// escapes keys differently.

/** Gives the values that follow from one value. */
type Step = (value: unknown) => unknown[];
type Part = { text: string } | { path: Step[]; body?: Part[] };

/** `..` after `..` multiplies the values, so a short template could fill the memory. */
const MOST_VALUES = 2_000_000;

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const ACTION = new RegExp(String.raw`\{((?:${QUOTED}|[^}"'])*)\}|[^{]+`, 'y');
const STEP = new RegExp(
  String.raw`(?<root>[$@ ])|(?<descent>\.(?=\.))|\.(?<field>(?:\\.|[^\\.,[\]$@{} ])*)|\[\?\((?<filter>(?:${QUOTED}|[^)"'])*)\)\]|\[(?<keys>[^\]]*)\]`,
  'y',
);
const COMPARISON = /^([^!<>=]+)(==|!=|<=|>=|<|>)(.+)$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

const isQuoted = (text: string): boolean => new RegExp(`^(?:${QUOTED})$`).test(text);
const unquote = (text: string): string =>
  text.slice(1, -1).replace(/\\(.)/g, (_, char: string) => ESCAPES[char] ?? char);

const childrenOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : isFields(value) ? Object.values(value) : [];

/** The value and every list or map inside it. */
const descend: Step = (value) => (childrenOf(value).length > 0 ? [value, ...childrenOf(value).flatMap(descend)] : []);

function fieldStep(name: string): Step {
  if (name === '*') return childrenOf;
  const key = name.replaceAll('\\', '');
  // `{.}` is the value itself.
  return (value) => (key === '' ? [value] : isFields(value) && Object.hasOwn(value, key) ? [value[key]] : []);
}

const failToRun = (problem: string): never => fail(`error: error executing jsonpath: ${problem}`);

const listIn = (value: unknown): unknown[] =>
  Array.isArray(value)
    ? value
    : value === null
      ? []
      : failToRun(`${isFields(value) ? 'map' : typeof value} is not array or slice`);

function sliceStep(from: string, to: string | undefined, stride: string | undefined): Step {
  return (value) => {
    const list = listIn(value);
    const position = (text: string): number => (Number(text) < 0 ? Number(text) + list.length : Number(text));
    const start = position(from);
    const end = to === undefined ? start + 1 : to === '' ? list.length : position(to);
    if (start === end) return [];
    const stray = [start, end - 1].find((index) => index < 0 || index >= list.length);
    if (stray !== undefined) failToRun(`array index out of bounds: index ${stray}, length ${list.length}`);
    if (start > end) failToRun(`starting index ${start} is greater than ending index ${end}`);
    if (Number(stride || 1) <= 0) failToRun('step must be > 0');
    return list.slice(start, end).filter((_, index) => index % Number(stride || 1) === 0);
  };
}

function holds(left: unknown, operator: string, right: unknown): boolean {
  if (typeof left !== typeof right || typeof left === 'object') failToRun('incompatible types for comparison');
  const [a, b] = [left as string, right as string];
  return { '==': a === b, '!=': a !== b, '<': a < b, '>': a > b, '<=': a <= b, '>=': a >= b }[operator] ?? false;
}

export class JsonPath {
  private readonly template: string;
  private readonly t: Catalog;
  private readonly parts: Part[];
  private values = 0;

  constructor(template: string, t: Catalog) {
    this.template = template;
    this.t = t;
    this.parts = this.parseTemplate();
  }

  /** As `-o jsonpath` prints it. A missing key gives nothing. */
  print(value: unknown): string {
    const show = (found: unknown): string => (typeof found === 'string' ? found : JSON.stringify(found));
    return this.find(value)
      .map((results) => results.map(show).join(' '))
      .join('');
  }

  /** The values of each text and path of the template. */
  find(value: unknown, parts = this.parts): unknown[][] {
    return parts.flatMap((part) => {
      const found = 'text' in part ? [part.text] : this.follow(part.path, value);
      this.count(1);
      return 'body' in part ? found.flatMap((each) => this.find(each, part.body)) : [found];
    });
  }

  private count(values: number): void {
    this.values += values;
    if (this.values > MOST_VALUES) fail(this.t.kubectl.errors.jsonPathTooLong);
  }

  private follow(path: Step[], value: unknown): unknown[] {
    const counted = (found: unknown[]): unknown[] => (this.count(found.length), found);
    return path.reduce((values, step) => values.flatMap((each) => counted(step(each))), [value]);
  }

  private refuse(rest: string): never {
    return fail(this.t.kubectl.errors.jsonPath(this.template, rest));
  }

  private parseTemplate(): Part[] {
    const { template } = this;
    const top: Part[] = [];
    // A range without an end lasts to the end of the template.
    const open = [top];
    for (let at = 0; at < template.length;) {
      ACTION.lastIndex = at;
      const [whole, inner] =
        ACTION.exec(template) ?? fail(`error: error parsing jsonpath ${template}, unclosed action`);
      at += whole.length;
      const [parts = top, action] = [open.at(-1), inner?.trim()];
      if (action === undefined) parts.push({ text: whole });
      else if (isQuoted(action)) parts.push({ text: unquote(action) });
      else if (action === 'end' && open.length > 1) open.pop();
      else if (/^range\b/.test(action)) {
        const body: Part[] = [];
        parts.push({ path: this.parsePath(action.slice('range'.length)), body });
        open.push(body);
      } else parts.push({ path: this.parsePath(action) });
    }
    return top;
  }

  private parsePath(text: string): Step[] {
    const steps: Step[] = [];
    for (let at = 0; at < text.length;) {
      STEP.lastIndex = at;
      const match = STEP.exec(text) ?? this.refuse(text.slice(at));
      at += match[0].length;
      const { descent, field, filter, keys } = match.groups ?? {};
      if (descent) steps.push(descend);
      else if (field !== undefined) steps.push(fieldStep(field));
      else if (filter !== undefined) steps.push(this.parseFilter(filter));
      else if (keys !== undefined) {
        const choices = keys.split(',').map((key) => this.parseKey(key.trim()));
        // A union gives every value for its first key before any for the second.
        if (choices.length > 1) {
          const before = steps.splice(0);
          steps.push((value) => choices.flatMap((choice) => this.follow([...before, ...choice], value)));
        } else steps.push(...choices.flat());
      }
    }
    return steps;
  }

  /** What stands between brackets. A quoted key is read as a path, so its dots need escaping too. */
  private parseKey(key: string): Step[] {
    if (key === '*') return [listIn];
    if (/^'[^']*'$/.test(key)) return this.parsePath(`.${key.slice(1, -1)}`);
    const [, from = '', to, stride] =
      /^(-?\d*)(?::(-?\d*))?(?::(-?\d*))?$/.exec(key) ??
      fail(`error: error parsing jsonpath ${this.template}, invalid array index ${key}`);
    return [sliceStep(from, to, stride)];
  }

  private parseOperand(text: string): Step {
    if (isQuoted(text)) return () => [unquote(text)];
    if (/^(-?\d+(\.\d+)?|true|false)$/.test(text)) return () => [text === 'true' || (text !== 'false' && Number(text))];
    const path = this.parsePath(text);
    return (value) => this.follow(path, value);
  }

  private parseFilter(text: string): Step {
    const [, leftText = text, operator, rightText = ''] = COMPARISON.exec(text) ?? [];
    const [left, right] = [this.parseOperand(leftText.trim()), this.parseOperand(rightText.trim())];
    return (value) =>
      listIn(value).filter((item) => {
        const [[a], [b]] = [left(item), right(item)];
        return a !== undefined && (operator === undefined || (b !== undefined && holds(a, operator, b)));
      });
  }
}
