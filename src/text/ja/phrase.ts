import { groupDigits } from '../format';

const JAPANESE = /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}ー]/u;
const LATIN_START = /[\w$<"+\-.∞]/;
const LATIN_END = /[\w%>"\])×∞]/;

function join(left: string, right: string): string {
  const [last, first] = [left.slice(-1), right.slice(0, 1)];
  const changesScript = JAPANESE.test(last) ? LATIN_START.test(first) : JAPANESE.test(first) && LATIN_END.test(last);
  return changesScript ? `${left} ${right}` : left + right;
}

/**
 * A template that sets a space where a value makes Japanese meet Latin letters or digits, and only there:
 * ja`${metric}は` gives `CPU は` but `メモリは`.
 */
export function ja([opening = '', ...rest]: TemplateStringsArray, ...values: (string | number)[]): string {
  return rest.reduce((text, literal, index) => join(join(text, groupDigits(values[index] ?? '')), literal), opening);
}
