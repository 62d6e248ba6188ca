import { expect, test } from 'vitest';
import { EMPTY_SCENARIO } from '../../../scenario/scenario';
import { usePlayground } from '../../state/store';
import { addToOrigin, keepOriginBefore } from './as-imported';

const withPool = (name: string) => ({ ...EMPTY_SCENARIO, cluster: { nodePools: [{ name }] } });
const realPool = () => usePlayground.getState().origin?.cluster.nodePools[0].name;

test('the origin follows undo and redo, so that an undone import deletes no real pool', () => {
  const [first, edited, imported] = ['first', 'edited', 'imported'].map(withPool);
  usePlayground.setState({ scenario: first, origin: null });
  keepOriginBefore(edited);
  usePlayground.setState({ scenario: edited });
  addToOrigin(imported);
  usePlayground.setState({ scenario: imported });
  const pools = [imported, edited, first, edited, imported].map((scenario) => {
    usePlayground.setState({ scenario });
    return realPool();
  });
  expect(pools).toEqual(['imported', 'first', undefined, 'first', 'imported']);
});
