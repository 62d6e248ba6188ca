import { ReactFlowProvider } from '@xyflow/react';
import type { ReactNode } from 'react';
import { usePlayground } from '../store/store';
import { isHurrying } from '../store/view-selectors';
import { useText } from '../text';
import { ClusterFlow } from './ClusterFlow';
import './graph.css';
import { SelectionPeek } from './SelectionPeek';
import { StatCards } from './StatCards';

export function GraphPanel(): ReactNode {
  const words = useText().stage.graph;
  const started = usePlayground((state) => state.view !== null);
  const hurrying = usePlayground(isHurrying);
  if (!started) return <p className="grid h-full place-items-center text-muted">{words.loading}</p>;
  return (
    <div data-hurrying={hurrying} className="@container relative flex h-full flex-col">
      <StatCards />
      <ReactFlowProvider>
        <ClusterFlow />
      </ReactFlowProvider>
      <SelectionPeek />
    </div>
  );
}
