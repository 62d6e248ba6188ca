// A transcript holds commands and what real kubectl answered:
//
//   $ get pods        on the cluster as the scenario leaves it; `&` goes on from the command before
//   NAME ...
//   = ok +2s          or `failed`; the seconds that the cluster had aged; then, after `#`, why ours differs
import { runKubectl } from '../../../src/kubectl/run.ts';
import { english } from '../../../src/text/catalog.ts';

const ENTRY = /^([$&]) (.*<<EOF\n[^]*?\nEOF|.*)\n(?:((?:(?![$&] ).*\n)*?)= (ok|failed) \+(\d+)s(?: # (.*))?\n)?/gm;

export const parseTranscript = (text) =>
  [...text.matchAll(ENTRY)].map(([, mark, line, output = '', outcome, late = 0, excuse]) => ({
    line,
    continues: mark === '&',
    output: output.trimEnd(),
    failed: outcome === 'failed',
    late: Number(late),
    excuse,
  }));

export const formatEntry = ({ line, continues, output, failed, late, excuse }) =>
  `${continues ? '&' : '$'} ${line}\n${output}\n= ${failed ? 'failed' : 'ok'} +${late}s${excuse ? ` # ${excuse}` : ''}\n`;

export const askConsole = (world, line, late) => runKubectl({ ...world, time: world.time + late }, line, english);
