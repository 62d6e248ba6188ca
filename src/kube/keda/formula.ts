import jsep from 'jsep';
import { pow, powInteger } from '../math';

// The formula of `scalingModifiers`: the arithmetic part of the language Expr, which KEDA uses. jsep parses it.

/** Null is Expr's `nil`. */
type Value = number | boolean | null | Value[];
type Lookup = (name: string) => Value | undefined;

type Node = jsep.Expression;

export interface Formula {
  /** Each `let name = value;` before the result. */
  variables: [name: string, value: Node][];
  result: Node;
}

/** It bounds how deep the parser and the evaluation go. */
const LONGEST_FORMULA = 1000;

const PRECEDENCE = ['|', 'or ||', 'and &&', '== != < > <= >=', '+ -', '* / %', '** ^', '??'];

jsep.removeAllBinaryOps();
for (const [level, operators] of PRECEDENCE.entries()) {
  for (const operator of operators.split(' ')) jsep.addBinaryOp(operator, level + 1, operators.includes('^'));
}
jsep.addUnaryOp('not');
jsep.addLiteral('nil', null);
// In a predicate such as `{# > 1}`, `#` is the item, and the braces only group.
jsep.addIdentifierChar('#');

/** `part` is the name that nothing defines, if that is the cause. */
class FormulaError extends Error {
  readonly part: string | null;
  constructor(part: string | null = null) {
    super('The formula cannot be worked out');
    this.part = part;
  }
}

function fail(part?: string): never {
  throw new FormulaError(part);
}

const toNumber = (value: Value | undefined): number => (typeof value === 'number' ? value : fail());
const toBoolean = (value: Value): boolean => (typeof value === 'boolean' ? value : fail());
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Rounded, so that a root such as that of 9 is exact. */
function power(base: number, exponent: number): number {
  if (exponent < 0) return 1 / power(base, -exponent);
  if (Number.isInteger(exponent)) return powInteger(base, exponent);
  return base > 0 ? Number(pow(base, exponent).toPrecision(12)) : base === 0 ? 0 : NaN;
}

const OPERATORS = new Map<string, (a: number, b: number) => Value>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['**', power],
  ['^', power],
  ['<', (a, b) => a < b],
  ['>', (a, b) => a > b],
  ['<=', (a, b) => a <= b],
  ['>=', (a, b) => a >= b],
]);

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (toNumber(sorted[Math.floor(middle)]) + toNumber(sorted[Math.ceil(middle)])) / 2;
}

const ofOne =
  (apply: (value: number) => number) =>
  (values: number[]): number =>
    values.length === 1 ? apply(toNumber(values[0])) : fail();

/** Lists among the arguments are flattened. */
const FUNCTIONS = new Map<string, (values: number[]) => number>([
  ['min', (values) => Math.min(...values)],
  ['max', (values) => Math.max(...values)],
  ['sum', sum],
  ['mean', (values) => sum(values) / values.length],
  ['median', median],
  ['len', (values) => values.length],
  ['abs', ofOne(Math.abs)],
  ['ceil', ofOne(Math.ceil)],
  ['floor', ofOne(Math.floor)],
  ['round', ofOne((value) => Math.sign(value) * Math.round(Math.abs(value)))],
  ['int', ofOne(Math.trunc)],
  ['float', ofOne((value) => value)],
]);

/** They take a list and a predicate, and get the predicate's value for each item. */
const LIST_FUNCTIONS = new Map<string, (results: Value[], items: Value[]) => Value>([
  ['count', (results) => results.filter(toBoolean).length],
  ['all', (results) => results.every(toBoolean)],
  ['any', (results) => results.some(toBoolean)],
  ['none', (results) => !results.some(toBoolean)],
  ['filter', (results, items) => items.filter((_, index) => toBoolean(results[index] ?? null))],
  ['map', (results) => results],
]);

const flatten = (value: Value): number[] => (Array.isArray(value) ? value.flatMap(flatten) : [toNumber(value)]);

/** Lists within predicates multiply the work, and no formula of triggers needs them. */
function call({ callee, arguments: given }: jsep.CallExpression, lookup: Lookup, isEager: boolean): Value {
  const name = callee.type === 'Identifier' ? (callee as jsep.Identifier).name : fail();
  const plain = FUNCTIONS.get(name);
  if (plain) return plain(flatten(given.map((each) => evaluate(each, lookup, isEager))));
  const overList = (lookup('#') === undefined && LIST_FUNCTIONS.get(name)) || fail();
  const [list = fail(), predicate = fail()] = given;
  const items = evaluate(list, lookup, isEager);
  if (!Array.isArray(items)) return fail();
  const resultFor = (item: Value): Value => evaluate(predicate, (key) => (key === '#' ? item : lookup(key)), isEager);
  return overList(items.map(resultFor), items);
}

function combine({ operator, left, right }: jsep.BinaryExpression, of: (node: Node) => Value): Value {
  const first = of(left);
  if (operator === '??') return first ?? of(right);
  if (operator === 'and' || operator === '&&') return toBoolean(first) && toBoolean(of(right));
  if (operator === 'or' || operator === '||') return toBoolean(first) || toBoolean(of(right));
  if (operator === '==' || operator === '!=') return (first === of(right)) === (operator === '==');
  return (OPERATORS.get(operator) ?? fail())(toNumber(first), toNumber(of(right)));
}

/** `a | f(b)` is `f(a, b)`. */
function piped({ left, right }: jsep.BinaryExpression): jsep.CallExpression {
  const target = right as jsep.CoreExpression;
  return target.type === 'CallExpression' ? { ...target, arguments: [left, ...target.arguments] } : fail();
}

/** `$env.lag` or `$env["order-lag"]`, which reaches a trigger whose name is no identifier. */
function nameInEnv({ object, property, computed }: jsep.MemberExpression): string {
  const name = computed ? property.value : property.name;
  return object.name === '$env' && typeof name === 'string' ? name : fail();
}

/** With `isEager` it also goes through the branches that are not taken, to find their faults. */
function evaluate(expression: Node, lookup: Lookup, isEager: boolean): Value {
  const node = expression as jsep.CoreExpression;
  const of = (part: Node): Value => evaluate(part, lookup, isEager);
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'string' || node.value instanceof RegExp ? fail() : node.value;
    case 'Identifier': {
      const value = lookup(node.name);
      return value === undefined ? fail(/^\w+$/.test(node.name) ? node.name : undefined) : value;
    }
    case 'MemberExpression': {
      const value = lookup(nameInEnv(node));
      return value === undefined ? fail() : value;
    }
    case 'ArrayExpression':
      return node.elements.map((item) => of(item ?? fail()));
    case 'UnaryExpression':
      if (node.operator === '!' || node.operator === 'not') return !toBoolean(of(node.argument));
      return node.operator === '~' ? fail() : toNumber(of(node.argument)) * (node.operator === '-' ? -1 : 1);
    case 'BinaryExpression': {
      if (node.operator === '|') return of(piped(node));
      const right = isEager ? of(node.right) : undefined;
      return combine(node, (side) => (side === node.right && right !== undefined ? right : of(side)));
    }
    case 'ConditionalExpression': {
      const [taken, other] = toBoolean(of(node.test))
        ? [node.consequent, node.alternate]
        : [node.alternate, node.consequent];
      if (isEager) of(other);
      return of(taken);
    }
    case 'CallExpression':
      return call(node, lookup, isEager);
    default:
      return fail();
  }
}

function run({ variables, result }: Formula, valueOf: Lookup, isEager: boolean): Value {
  const known = new Map<string, Value>();
  const lookup: Lookup = (name) => (known.has(name) ? known.get(name) : valueOf(name));
  for (const [name, value] of variables) {
    const found = evaluate(value, lookup, isEager);
    // A list made of earlier lists could double with each line.
    known.set(name, Array.isArray(found) && found.some(Array.isArray) ? fail() : found);
  }
  return evaluate(result, lookup, isEager);
}

/** jsep would read `-a ^ 2` as `(-a) ^ 2`, so a sign at the start of a term becomes a factor. */
const SIGN = /((?:^|[-+(,:<>=[;]|[^?]\?)\s*)-/g;

/** `if a {b} else {c}` becomes `(a) ? (b) : (c)`. The braces of a predicate only group. */
function withoutBraces(text: string): string {
  return text
    .replace(/(?<=(?:[,(]|\belse)\s*)\{/g, '(')
    .replaceAll('{', ') ? (')
    .replaceAll('}', ')')
    .replace(/(?<![-\w"'.])if\b/g, '(')
    .replace(/(?<=\)\s*)else\b/g, ':');
}

function parse(text: string): Formula {
  const lines = withoutBraces(text).replace(SIGN, '$1-1*').split(';');
  const variables = lines.slice(0, -1).map((line): Formula['variables'][number] => {
    const [, name = fail(), value = ''] = /^\s*let\s+(\w+)\s*=(.*)$/s.exec(line) ?? [];
    return [name, jsep(value)];
  });
  return { variables, result: jsep(lines.at(-1) ?? '') };
}

/** The formula, or a name in it that is no trigger's. Neither if it is beyond this part of Expr, or gives no number. */
export function parseFormula(text: string, names: readonly string[]): { formula?: Formula; unknown?: string } {
  if (text.length > LONGEST_FORMULA) return {};
  try {
    const formula = parse(text);
    toNumber(run(formula, (name) => (names.includes(name) ? 1 : undefined), true) ?? 0);
    return { formula };
  } catch (error) {
    return error instanceof FormulaError && error.part !== null ? { unknown: error.part } : {};
  }
}

/** Null if it gives `nil`, and NaN if it gives no finite number, as after a division by zero. */
export function evaluateFormula(formula: Formula, valueOf: (name: string) => number | null | undefined): number | null {
  try {
    const value = run(formula, valueOf, false);
    return value === null || Number.isFinite(value) ? (value as number | null) : NaN;
  } catch (error) {
    if (error instanceof FormulaError) return NaN;
    throw error;
  }
}
