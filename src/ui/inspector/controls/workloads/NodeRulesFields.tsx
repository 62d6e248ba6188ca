import type { ReactNode } from 'react';
import { isSame } from '../../../../kube/schema/plain-data';
import { formatTaint, TAINT_EFFECTS } from '../../../../kube/taints';
import { ChipButton } from '../../../kit/Chip';
import { Scope, useField } from '../../../kit/form/context';
import { listOf, textOf, valueAt } from '../../../kit/form/draft';
import { NumberField, SelectField, TextField, WordsField } from '../../../kit/form/fields';
import { ListField, RecordField, Row } from '../../../kit/form/groups';
import { useFullText } from '../../../state/full-text';
import type { LabelValues, Vocabulary } from '../vocabulary';

const REQUIRED = 'affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms';
const PREFERRED = 'affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution';
const NEW_REQUIREMENT = { operator: 'In' };
const NEW_TERM = { matchExpressions: [NEW_REQUIREMENT] };
const MAX_SUGGESTIONS = 8;

export const LABEL_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

export function RequirementFields({ labels, operators }: { labels: LabelValues; operators: string[] }): ReactNode {
  const { placement } = useFullText().controls;
  const key = textOf(useField('key').value);
  return (
    <div className="grid gap-3 sm:grid-cols-[5fr_2.5fr_4fr]">
      <TextField at="key" text={placement.label} suggestions={[...labels.keys()]} />
      <SelectField at="operator" text={placement.operator} options={operators} />
      <WordsField at="values" text={placement.values} suggestions={labels.get(key)} />
    </div>
  );
}

function TermFields({ labels }: { labels: LabelValues }): ReactNode {
  return (
    <ListField at="matchExpressions" text={useFullText().controls.placement.conditions} newItem={NEW_REQUIREMENT}>
      <RequirementFields labels={labels} operators={[...LABEL_OPERATORS, 'Gt', 'Lt']} />
    </ListField>
  );
}

function Suggestions({ offers }: { offers: { label: string; onClick: () => void }[] }): ReactNode {
  return (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {offers.slice(0, MAX_SUGGESTIONS).map(({ label, onClick }) => (
        <ChipButton key={label} onClick={onClick}>
          <span className="truncate">{label}</span>
        </ChipButton>
      ))}
    </div>
  );
}

/** Terms are alternatives, so a further requirement must go into each of them. */
function LabelSuggestions({ labels }: { labels: Vocabulary['notableLabels'] }): ReactNode {
  const { placement } = useFullText().controls;
  const { value, set } = useField(REQUIRED);
  const terms = listOf(value).length > 0 ? listOf(value) : [{}];
  const conditionsOf = (term: unknown): unknown[] =>
    listOf(valueAt(term, 'matchExpressions')).filter((condition) => !isSame(condition, NEW_REQUIREMENT));
  const usedKeys = terms.flatMap(conditionsOf).map((condition) => valueAt(condition, 'key'));
  const require = (key: string, wanted: string): void =>
    set(
      terms.map((term) =>
        Object.assign({}, term, {
          matchExpressions: [...conditionsOf(term), { key, operator: 'In', values: [wanted] }],
        }),
      ),
    );
  const offers = labels
    .filter(([key]) => !usedKeys.includes(key))
    .map(([key, wanted]) => ({ label: placement.require(`${key}=${wanted}`), onClick: () => require(key, wanted) }));
  return <Suggestions offers={offers} />;
}

export function NodeAffinityFields({ vocabulary }: { vocabulary: Vocabulary }): ReactNode {
  const { placement } = useFullText().controls;
  const lead = <LabelSuggestions labels={vocabulary.notableLabels} />;
  return (
    <>
      <ListField at={REQUIRED} text={placement.requiredNodes} newItem={NEW_TERM} lead={lead}>
        <TermFields labels={vocabulary.nodeLabels} />
      </ListField>
      <ListField at={PREFERRED} text={placement.preferredNodes} newItem={{ weight: 50, preference: NEW_TERM }}>
        <NumberField at="weight" text={placement.weight} />
        <Scope at="preference">
          <TermFields labels={vocabulary.nodeLabels} />
        </Scope>
      </ListField>
      <RecordField at="nodeSelector" text={placement.nodeSelector} suggestions={vocabulary.nodeLabels} />
    </>
  );
}

export function TolerationFields({ vocabulary: { taints } }: { vocabulary: Vocabulary }): ReactNode {
  const { placement } = useFullText().controls;
  const { value, set } = useField('tolerations');
  const present = listOf(value);
  const offers = taints
    .filter((taint) => !present.some((toleration) => isSame(toleration, taint)))
    .map((taint) => ({ label: placement.tolerate(formatTaint(taint)), onClick: () => set([...present, taint]) }));
  return (
    <ListField
      at="tolerations"
      text={placement.tolerations}
      newItem={{ effect: 'NoSchedule' }}
      lead={<Suggestions offers={offers} />}
    >
      <Row>
        <TextField at="key" text={placement.taintKey} suggestions={[...new Set(taints.map(({ key }) => key))]} />
        <SelectField at="operator" text={placement.operator} options={['Equal', 'Exists']} absent="Equal" />
        <TextField at="value" text={placement.taintValue} />
        <SelectField
          at="effect"
          text={placement.effect}
          options={[...TAINT_EFFECTS, { value: '', label: placement.anyEffect }]}
        />
      </Row>
      <TolerationSeconds />
    </ListField>
  );
}

function TolerationSeconds(): ReactNode {
  const { placement } = useFullText().controls;
  const evicts = useField('effect').value === 'NoExecute';
  const isSet = useField('tolerationSeconds').value !== undefined;
  return (evicts || isSet) && <NumberField at="tolerationSeconds" text={placement.tolerationSeconds} />;
}
