import { isGcloudOutput } from '../cluster-import/gcloud';
import { isNode } from '../cluster-import/nodes';
import { extractTop, type UsageRow } from '../cluster-import/top-table';
import { LIMITS } from '../limits';
import { isTrafficFile } from '../traffic-csv/read-traffic';
import { encodingNotes, plainText } from './characters';
import { parseFiles, type InputFile, type SourceDocument } from './documents';
import type { ImportNote } from './notes';
import { objectsOf, type SourceObject } from './objects';

export interface SortedInput {
  /** Every object but the nodes. */
  objects: SourceObject[];
  nodes: SourceObject[];
  gcloud: SourceDocument[];
  usage: UsageRow[];
  trafficFiles: InputFile[];
  notes: ImportNote[];
  hasBrokenScenario: boolean;
}

const OBJECT_MARK = /\b(?:kind|nodePools|machineType)"?:/;

/** Tells apart the kinds of thing that people bring. Null if there are too many objects. */
export function sortInput(files: InputFile[]): SortedInput | null {
  const texts = files.map(plainText).map((file) => ({ file, notes: encodingNotes(file, OBJECT_MARK.test(file.text)) }));
  const tops = texts.filter(({ notes }) => notes[0]?.severity !== 'refused').map(({ file }) => extractTop(file));
  const trafficFiles = tops.map(({ rest }) => rest).filter(isTrafficFile);
  const others = tops.map(({ rest }) => rest).filter((file) => !trafficFiles.includes(file));
  const { documents, notes, hasBrokenScenario } = parseFiles(others);
  const sources: SourceObject[] = [];
  for (const document of documents.filter((each) => !isGcloudOutput(each))) {
    for (const found of objectsOf(document)) {
      if ('raw' in found) sources.push(found);
      else notes.push(found);
      if (sources.length + notes.length > LIMITS.objects) return null;
    }
  }
  return {
    objects: sources.filter((source) => !isNode(source)),
    nodes: sources.filter(isNode),
    gcloud: documents.filter(isGcloudOutput),
    usage: tops.flatMap(({ rows }) => rows),
    trafficFiles,
    notes: [...texts.flatMap((text) => text.notes), ...notes, ...tops.flatMap((top) => top.notes)],
    hasBrokenScenario,
  };
}
