import { useMemo, useState, type ReactNode } from 'react';
import type { Subject } from '../../../engine/history/decision';
import type { ClusterView } from '../../../engine/views/views';
import { formatClock } from '../../../text/format';
import { Dialog } from '../../kit/Dialog';
import { Tabs } from '../../kit/Tabs';
import { closeDialog } from '../../kit/overlays/dialogs';
import { pause, seek, select, showSideTab } from '../../state/commands';
import { useAnswer, type Question } from '../../state/hooks/use-answer';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import type { ChartSpec } from '../specs/chart-spec';
import { PagedTable } from './PagedTable';
import { chartTable } from './chart-table';
import { clusterTables } from './cluster-tables';

const wholeView: Question<ClusterView> = (engine) => engine.wholeView();

function explain(subject: Subject): void {
  closeDialog();
  select(subject);
  showSideTab('inspect');
}

function goTo(time: number): void {
  closeDialog();
  pause();
  seek(time);
}

/** The given charts as tables, or else the cluster. The data is fixed when the dialog opens. */
export function TablesDialog({ charts }: { charts?: ChartSpec[] }): ReactNode {
  const t = useFullText();
  const words = t.workshop.tables;
  const [{ config, series, time }] = useState(usePlayground.getState);
  const view = useAnswer(wholeView);
  const tables = useMemo(
    () =>
      charts?.map((spec) => chartTable(spec, series, t, goTo)) ??
      (view && config ? clusterTables(view, config, t, explain) : []),
    [charts, series, view, config, t],
  );
  const [chosen, choose] = useState<string | null>(null);
  const table = tables.find(({ id }) => id === chosen) ?? tables[0];
  return (
    <Dialog
      wide
      title={charts ? words.charts : words.cluster}
      description={charts ? words.chartsHelp : words.clusterHelp(formatClock(view?.time ?? time))}
      onClose={closeDialog}
    >
      {table && (
        <Tabs
          label={words.tabs}
          tabs={tables.map(({ id, title }) => ({ id, label: title }))}
          value={table.id}
          onChange={choose}
          barClassName="px-5"
          panelClassName="flex flex-auto flex-col"
        >
          <PagedTable key={table.id} table={table} />
        </Tabs>
      )}
    </Dialog>
  );
}
