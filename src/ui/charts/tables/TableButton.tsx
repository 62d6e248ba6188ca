import { Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../kit/Button';
import { onDemand } from '../../kit/on-demand';
import { openDialog } from '../../kit/overlays/dialogs';
import { useText } from '../../state/text';
import type { ChartSpec } from '../specs/chart-spec';

const TablesDialog = onDemand(async () => (await import('./TablesDialog')).TablesDialog);

/** Opens these charts as tables, or without any, the cluster. */
export function TableButton({ charts }: { charts?: ChartSpec[] }): ReactNode {
  const words = useText().workshop.tables;
  return (
    <IconButton
      size="small"
      icon={Table2}
      label={charts ? words.charts : words.cluster}
      onClick={() => openDialog(<TablesDialog charts={charts} />)}
    />
  );
}
