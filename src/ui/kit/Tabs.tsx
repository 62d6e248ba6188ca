import { clsx } from 'clsx';
import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: ReactNode }[];
  value: Id;
  onChange: (id: Id) => void;
  /** Shown in the same row as the tabs. */
  beside?: ReactNode;
  className?: string;
  barClassName?: string;
  panelClassName?: string;
  /** The content of the chosen tab. */
  children: ReactNode;
}

export function Tabs<Id extends string>(props: TabsProps<Id>): ReactNode {
  const { label, tabs, value, onChange, beside, className, barClassName, panelClassName, children } = props;
  return (
    <Primitive.Root
      value={value}
      onValueChange={(chosen) => onChange(tabs.find(({ id }) => id === chosen)?.id ?? value)}
      className={clsx('flex min-h-0 min-w-0 flex-col', className)}
    >
      <div className={clsx('flex shrink-0 items-center gap-x-5', barClassName)}>
        <Primitive.List aria-label={label} className="flex min-w-0 flex-wrap gap-x-4">
          {tabs.map((tab) => (
            <Primitive.Trigger
              key={tab.id}
              value={tab.id}
              data-tab={tab.id}
              className="h-7 max-w-48 truncate border-b-2 border-transparent font-medium text-muted hover:text-ink aria-selected:border-ink aria-selected:text-ink"
            >
              {tab.label}
            </Primitive.Trigger>
          ))}
        </Primitive.List>
        {beside}
      </div>
      <Primitive.Content value={value} className={clsx('min-h-0 flex-1 -outline-offset-2', panelClassName)}>
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}
