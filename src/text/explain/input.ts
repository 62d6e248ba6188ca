import { formatPath, type Cause, type Problem, type ProblemCode } from '../../kube/schema/problem';
import type { ImportNote, NoteCode, Remark } from '../../scenario/import/notes';
import type { LinkFailure } from '../../scenario/link';
import type { Catalog } from '../catalog';

/** What is wrong, without where: for a form that shows it beside the field. */
export function describeCause<Code extends ProblemCode>({ code, values }: Cause<Code>, t: Catalog): string {
  return t.input.problems[code](values);
}

/** `spec.maxReplicas: The minimum 10 is above the maximum 4.` */
export function describeProblem(problem: Problem, t: Catalog): string {
  return [formatPath(problem.path), describeCause(problem, t)].filter(Boolean).join(': ');
}

function describeRemark<Code extends Exclude<NoteCode, 'invalid'>>({ code, values }: Remark<Code>, t: Catalog): string {
  return t.input.notes[code](values);
}

/** `app.yaml:12`, or as much of it as is known. */
export const placeOfNote = ({ file, line }: ImportNote): string => [file, line].filter(Boolean).join(':');

/** The object and the note's text, without the file and line. */
export function describeNoteBody(note: ImportNote, t: Catalog): string {
  const object = note.object && `${note.object.kind} ${note.object.name}`.trim();
  const text = note.code === 'invalid' ? describeProblem(note.values.problem, t) : describeRemark(note, t);
  return object ? `${object}: ${text}` : text;
}

/** `app.yaml:12: Deployment web: ...` */
export function describeNote(note: ImportNote, t: Catalog): string {
  return [placeOfNote(note), describeNoteBody(note, t)].filter(Boolean).join(': ');
}

export const describeLinkFailure = (reason: LinkFailure, t: Catalog): string => t.input.linkFailures[reason];
