import { expect, test } from 'vitest';
import { markdownReport } from '../../src/cli/markdown-report';
import { commandText } from '../../src/text/command-catalog';

test('the Markdown summary puts failures first, links to their moments, and keeps names as text', () => {
  const verdicts = [
    { holds: true, actual: 1, text: 'fine' },
    { holds: false, actual: 1, time: 330, text: 'a [window](x)' },
    { holds: false, actual: 1, text: 'the cost' },
  ];
  const outcome = { name: '<b>', seconds: 600, cost: 1, verdicts, checks: [], linkTo: (time) => `link-${time}` };
  expect(markdownReport(outcome, commandText).split('\n').filter(Boolean)).toEqual([
    '### \\<b\\>: 1 of 3 expectations met',
    'The run of 10m cost \\$1.000.',
    '- ❌ a \\[window\\](x) [Open the run at 5m30s](<link-330>)',
    '- ❌ the cost [Open the run at 10m](<link-600>)',
    '- ✅ fine',
  ]);
});

test('long links stop before the summary passes what GitHub shows', () => {
  const verdicts = Array.from({ length: 5 }, () => ({ holds: false, actual: 1, text: 'failed' }));
  const outcome = { name: 'a', seconds: 600, cost: 1, verdicts, checks: [], linkTo: () => 'x'.repeat(400_000) };
  const text = markdownReport(outcome, commandText);
  expect([text.match(/❌/g).length, text.match(/Open the run/g).length]).toEqual([5, 2]);
});
