import { mapValues } from 'es-toolkit';
import { formatDuration, toSeconds } from '../../kube/duration';
import { durationField, textField } from '../../kube/schema/fields';
import { LIMITS } from '../../kube/schema/limits';
import type { Fields } from '../../kube/schema/plain-data';
import { broken, overLimit, unknownValue } from '../../kube/schema/problem';
import { ruled } from '../../kube/schema/rules';
import { z } from '../../kube/schema/zod';
import { seriesNamesOf, splitResultName, unitOfSeries } from '../result-names';
import type { Scenario } from '../scenario';

type Measured = NonNullable<Scenario['measured']>;

const pointsField = ruled(
  z.array(z.tuple([durationField.transform(toSeconds), z.number().min(0)])),
  (points, report) => {
    const backwards = points.findIndex(([time], index) => time < (points[index - 1]?.[0] ?? 0));
    if (points.length > LIMITS.listItems) report(overLimit('listItems'));
    else if (backwards >= 0) report(broken('pointsInOrder'), backwards);
  },
);

export const measuredField = ruled(z.record(textField, pointsField), (measured, report) => {
  for (const name of Object.keys(measured)) {
    const { measure, owner } = splitResultName(name);
    if (!unitOfSeries(name)) report(unknownValue(measure, seriesNamesOf(owner ? 'app' : 'cluster')), name);
  }
});

export const writeMeasured = (measured: Measured = {}): Fields =>
  mapValues(measured, (points) => points.map(([time, value]) => [formatDuration(time), value]));

/** Timed from `start`, and beginning with the value that held then. */
export const measuredFrom = (measured: Measured, start: number): Measured =>
  mapValues(measured, (points) =>
    points
      .filter(([time], index) => time >= start || (points[index + 1]?.[0] ?? 0) > start)
      .map(([time, value]): [number, number] => [Math.max(0, time - start), value]),
  );
