const ENTITIES: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };

const attribute = (text: string): string => `"${text.replace(/[&"<>]/g, (mark) => ENTITIES[mark] ?? mark)}"`;

/** The HTML that shows `url` in another page. */
export function iframeSnippet(url: string, title: string): string {
  return `<iframe src=${attribute(url)} title=${attribute(title)} width="100%" height="640" loading="lazy" allow="fullscreen"></iframe>`;
}
