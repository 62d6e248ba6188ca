import { expect, test } from 'vitest';
import { iframeSnippet } from './snippet';

test('a scenario’s name and the address stay text in the snippet', () => {
  const snippet = iframeSnippet('https://example.com/?embed&present#s=1', 'R&D "<b>"');
  expect(snippet).toContain('src="https://example.com/?embed&amp;present#s=1"');
  expect(snippet).toContain('title="R&amp;D &quot;&lt;b&gt;&quot;"');
});
