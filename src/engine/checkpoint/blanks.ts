interface Layout {
  readonly keys: readonly string[];
  readonly json: string;
  made: number;
  spare: object[];
}

/** One long text parses several times faster than many short ones. */
const MOST_AT_ONCE = 256;

function hasKeys(value: object, keys: readonly string[]): boolean {
  let count = 0;
  for (const key in value) if (key !== keys[count++]) return false;
  return count === keys.length;
}

function layoutOf(value: object): Layout {
  const fields = Object.entries(value).map(
    ([key, field]) => `${JSON.stringify(key)}:${typeof field === 'number' ? 0 : null}`,
  );
  return { keys: Object.keys(value), json: `{${fields.join()}}`, made: 0, spare: [] };
}

function take(layout: Layout): object {
  if (layout.spare.length === 0) {
    const { json, made } = layout;
    layout.spare = JSON.parse(`[${`${json},`.repeat(Math.min(made, MOST_AT_ONCE))}${json}]`) as object[];
    layout.made += layout.spare.length;
  }
  return layout.spare.pop() ?? {};
}

/**
 * Makes objects with the keys of others. V8 lays out what `JSON.parse` makes as it does a literal, but a spread in
 * another way. A world restored from spreads would discard all compiled code, and then run at half speed.
 */
export class Blanks {
  private readonly byFirstKey = new Map<string, Layout[]>();

  like(value: object): object {
    for (const firstKey in value) {
      let layouts = this.byFirstKey.get(firstKey);
      if (!layouts) this.byFirstKey.set(firstKey, (layouts = []));
      let layout = layouts.find(({ keys }) => hasKeys(value, keys));
      if (!layout) layouts.push((layout = layoutOf(value)));
      return take(layout);
    }
    return {};
  }
}
