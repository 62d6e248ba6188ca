import { currentText } from '../../state/text';
import { MOST_EDITABLE_CHARACTERS, setImportText, useImportInput } from './import-input';

const holdsObjects = (text: string): boolean => /^(?:apiVersion|kind):|^\s*[{[][^]*"kind":/m.test(text.slice(0, 2000));

/** True for a whole manifest, table or command output; false for a value or a few fields. */
export function isWholeInput(text: string): boolean {
  const lines = text.split(/[\r\n]+/, 100).filter((line) => !/^\s*(?:#|$)/.test(line));
  const [first = ''] = lines;
  if (/^[{[].*"kind":/.test(first)) return true;
  const isFields = /^(?:\s|- |[\w./-]+:(?:\s|$))/.test(first);
  return lines.length > 1 && (!isFields || /^(?:apiVersion|kind|nodePools|config|autoscaling):/m.test(text));
}

/** Adds to what was pasted before. Manifests share the box; anything else is read as a file of its own. */
export function addPaste(pasted: string): void {
  const { text, files } = useImportInput.getState();
  if (!text.trim()) return setImportText(pasted);
  const joined = `${text.trimEnd()}\n${pasted.startsWith('---') ? '' : '---\n'}${pasted}`;
  if (holdsObjects(text) && holdsObjects(pasted) && joined.length <= MOST_EDITABLE_CHARACTERS) {
    return setImportText(joined);
  }
  const nameOf = (number: number): string => `${currentText().shell.import.pasted} ${number}`;
  let number = 2;
  while (files.some(({ name }) => name === nameOf(number))) number++;
  return useImportInput.setState({ files: [...files, { name: nameOf(number), text: pasted }] });
}
