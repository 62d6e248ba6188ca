/** Keeps a user's text from being read as Markdown, HTML, a mention or a formula. */
export const escapeMarkdown = (text: string): string =>
  text.replace(/[\\`*_[\]<>|&~#@$]/g, '\\$&').replace(/\s+/g, ' ');
