import { LIMITS } from '../../kube/schema/limits';
import { isGcloudOutput } from '../cluster-import/gcloud';
import { isNode } from '../cluster-import/nodes';
import { readTerraform } from '../cluster-import/terraform/read-terraform';
import { isTerraformOutput } from '../cluster-import/terraform/resources';
import type { UsageRow } from '../cluster-import/top-table';
import { plainText } from './characters';
import { parsePieces, type InputFile, type SourceDocument } from './documents';
import { noteAt, type ImportNote } from './notes';
import { objectsOf, type SourceObject } from './objects';
import { splitFile, type FileParts } from './split-file';
import { createUnrenderedCheck } from './unrendered';

export interface SortedInput {
  /** Every object but the nodes. */
  objects: SourceObject[];
  nodes: SourceObject[];
  gcloud: SourceDocument[];
  usage: UsageRow[];
  trafficFiles: InputFile[];
  notes: ImportNote[];
  hasBrokenScenario: boolean;
  /** The files that were refused, and of which nothing was read. */
  unread: string[];
}

/** Sorts the input by kind. Null if there are too many objects. */
export function sortInput(files: InputFile[]): SortedInput | null {
  const checkUnrendered = createUnrenderedCheck(files);
  const parts: FileParts[] = [];
  let count = 0;
  for (const file of files.map(plainText)) {
    const part = splitFile(file, checkUnrendered(file));
    count += part.pieces.length + part.notes.length;
    if (count > LIMITS.objects) return null;
    parts.push(part);
  }
  const parsed = parsePieces(parts.flatMap(({ pieces }) => pieces));
  const notes = [...parts.flatMap((part) => part.notes), ...parsed.notes];
  const terraform = parsed.documents.filter(({ value }) => isTerraformOutput(value)).map(readTerraform);
  notes.push(...terraform.flatMap((reading) => reading.notes));
  const sources: SourceObject[] = [];
  for (const document of parsed.documents.filter((each) => !isGcloudOutput(each) && !isTerraformOutput(each.value))) {
    for (const found of objectsOf(document)) {
      if ('raw' in found) sources.push(found);
      else notes.push(found);
      if (sources.length + notes.length > LIMITS.objects) return null;
    }
  }
  const gcloud = [...terraform.flatMap(({ documents }) => documents), ...parsed.documents.filter(isGcloudOutput)];
  const [nodes, isPlanned] = [sources.filter(isNode), terraform.some(({ isPlan }) => isPlan)];
  if (isPlanned && nodes[0])
    notes.push(noteAt({ file: nodes[0].file, line: null, object: null }, { code: 'nodes-before-plan', values: {} }));

  const withObjects = new Set([...sources, ...gcloud].map(({ file }) => file));
  const fruitless = parts
    .filter(({ name, usage, traffic }) => !withObjects.has(name) && usage.length + traffic.length === 0)
    .map(({ name }) => name);
  const mentioned = new Set(notes.map(({ file }) => file));
  const refused = new Set(notes.filter(({ severity }) => severity === 'refused').map(({ file }) => file));
  for (const file of files.length > 1 ? fruitless : []) {
    if (!mentioned.has(file))
      notes.push(noteAt({ file, line: null, object: null }, { code: 'empty-file', values: {} }));
  }
  return {
    objects: sources.filter((source) => !isNode(source)),
    nodes: isPlanned ? [] : nodes,
    gcloud,
    usage: parts.flatMap(({ usage }) => usage),
    trafficFiles: parts.flatMap(({ traffic }) => traffic),
    notes,
    hasBrokenScenario: parsed.hasBrokenScenario,
    unread: fruitless.filter((file) => refused.has(file)),
  };
}
