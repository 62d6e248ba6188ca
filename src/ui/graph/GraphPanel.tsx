import { ReactFlowProvider } from '@xyflow/react';
import type { ReactNode } from 'react';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { isAbrupt } from '../state/view-selectors';
import { ClusterFlow } from './ClusterFlow';
import './graph.css';
import { SelectionPeek } from './SelectionPeek';
import { StatCards } from './StatCards';

export function GraphPanel(): ReactNode {
  const words = useText().stage.graph;
  const started = usePlayground((state) => state.view !== null);
  const abrupt = usePlayground(isAbrupt);
  if (!started) return <p className="grid h-full place-items-center text-muted">{words.loading}</p>;
  return (
    <div data-abrupt={abrupt} className="@container relative flex h-full flex-col">
      <StatCards />
      <ReactFlowProvider>
        <ClusterFlow />
      </ReactFlowProvider>
      <SelectionPeek />
    </div>
  );
}
