import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { Menu } from '../../kit/Menu';
import { useText } from '../../state/text';

export function AddMenu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const { form } = useText().controls;
  const trigger = (
    <Button variant="ghost" size="small" icon={Plus} aria-label={label}>
      {form.add}
    </Button>
  );
  return <Menu trigger={trigger}>{children}</Menu>;
}
