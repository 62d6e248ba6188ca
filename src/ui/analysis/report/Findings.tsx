import { clsx } from 'clsx';
import { CircleDollarSign, Hourglass, LogOut, Pin, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Report, ReportFinding } from '../../../analysis/report';
import type { Subject } from '../../../engine/history/decision';
import { describeFinding } from '../../../text/explain/analysis';
import { formatClock } from '../../../text/format';
import { Button } from '../../kit/Button';
import { ShortList } from '../ShortList';
import { Section } from '../parts';
import { showMoment } from '../show-moment';
import { useAnalysisText } from '../text';

const SHOWN_AT_FIRST = 10;

const LOOKS: Record<ReportFinding['kind'], [LucideIcon, string]> = {
  lostRequests: [TriangleAlert, 'bg-danger-soft text-danger-ink'],
  failedJobs: [TriangleAlert, 'bg-danger-soft text-danger-ink'],
  probeKills: [TriangleAlert, 'bg-danger-soft text-danger-ink'],
  overloadKills: [TriangleAlert, 'bg-danger-soft text-danger-ink'],
  backlog: [Hourglass, 'bg-danger-soft text-danger-ink'],
  oomKills: [TriangleAlert, 'bg-danger-soft text-danger-ink'],
  pendingPodSeconds: [Hourglass, 'bg-warning-soft text-warning-ink'],
  pinnedNodes: [Pin, 'bg-accent-soft text-accent-ink'],
  overRequested: [CircleDollarSign, 'bg-accent-soft text-accent-ink'],
  evictions: [LogOut, 'bg-sunken text-muted'],
};

const subjectOf = (finding: ReportFinding): Subject =>
  finding.kind === 'pinnedNodes' ? { kind: 'node', name: finding.node } : { kind: 'workload', name: finding.app };

function FindingRow({ finding, figures }: { finding: ReportFinding } & Pick<Report, 'figures'>): ReactNode {
  const t = useAnalysisText();
  const [Icon, tone] = LOOKS[finding.kind];
  return (
    <li className="flex items-center gap-3 py-2">
      <Icon aria-hidden className={clsx('size-7 shrink-0 rounded-lg p-1.5', tone)} />
      <p className="min-w-0 flex-1 wrap-anywhere">{describeFinding(finding, figures, t)}</p>
      <Button size="small" className="tabular-nums" onClick={() => showMoment(finding.time, subjectOf(finding))}>
        {t.analysis.show(formatClock(finding.time))}
      </Button>
    </li>
  );
}

export function Findings({ findings, figures }: Pick<Report, 'findings' | 'figures'>): ReactNode {
  const { report } = useAnalysisText().analysis;
  const items = findings.map((finding, index) => <FindingRow key={index} finding={finding} figures={figures} />);
  return (
    <Section title={report.findings} className="lg:col-span-2">
      {items.length > 0 ? (
        <ShortList items={items} shown={SHOWN_AT_FIRST} />
      ) : (
        <p className="text-muted">{report.nothingFound}</p>
      )}
    </Section>
  );
}
