export interface Row {
  /** The first one names the row. */
  cells: string[];
  /** What choosing that name does. */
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
      // Worded when read: of thousands of rows, only a page is shown.
      get cells(): string[] {
        return columns.map(([, cell]) => cell(item));
      },
      choose: () => choose(item),
    })),
  };
}
