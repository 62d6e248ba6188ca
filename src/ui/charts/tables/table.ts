export interface Row {
  /** The first cell is the row header. */
  cells: string[];
  /** Called when the row header is pressed. */
  choose: () => void;
}

export interface Table {
  id: string;
  title: string;
  note?: string;
  headings: string[];
  rows: Row[];
}

export type Column<Item> = [heading: string, cell: (item: Item) => string];

export function tabulate<Item>(
  items: readonly Item[],
  columns: Column<Item>[],
  choose: (item: Item) => void,
): Pick<Table, 'headings' | 'rows'> {
  return {
    headings: columns.map(([heading]) => heading),
    rows: items.map((item) => ({
      // Formatted lazily: only one page of thousands of rows is shown.
      get cells(): string[] {
        return columns.map(([, cell]) => cell(item));
      },
      choose: () => choose(item),
    })),
  };
}
