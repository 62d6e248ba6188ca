import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { useSaveState } from './autosave';
import { titleOf } from './title';

/** The open scenario's name as the list of saved work has it, such as "Shop (2)". */
export function useTitle(): string {
  const t = useText();
  const entryName = useSaveState((state) => state.entryName);
  return usePlayground(({ scenario, opened }) => {
    if (opened === 0) return t.shell.top.loading;
    const title = titleOf(scenario, t);
    // A title from the library follows the language, and may have been saved in another.
    return entryName !== null && (title === scenario.name || entryName.startsWith(title)) ? entryName : title;
  });
}
