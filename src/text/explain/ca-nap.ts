import type { NapRefusal, NapRefused } from '../../engine/nap/evidence';
import type { Catalog } from '../catalog';
import type { Explanation } from '../explanation';
import { formatClock } from '../format';
import { classRefusalDetails } from './ca-classes';
import { describeBreaches, nodeRemedies } from './ca-common';
import { describeInvalid } from './ca-invalid';
import { hold, note } from './parts';
import { describeMisfit } from './scheduler-misfit';

function describeCause(refusal: NapRefusal, t: Catalog): string {
  const words = t.ca.nap;
  switch (refusal.code) {
    case 'classPriorities':
      return t.ca.classes.unsatisfied(refusal.name);
    case 'tooManyGroups':
      return words.tooManyGroups(refusal.limit);
    case 'limit':
      return words.limit(refusal.machineType, describeBreaches(refusal.breaches, t));
    case 'backoff':
      if (refusal.isQuota) return words.quota(formatClock(refusal.until));
      return words.backoff(refusal.zone, formatClock(refusal.until));
    case 'misfit':
      if (refusal.unheeded?.code === 'spot') return words.spotToleration(refusal.unheeded.key);
      if (refusal.unheeded) return words.severalFamilies;
      return words.misfit(refusal.machineType, describeMisfit(refusal.misfit, t));
    default:
      return describeInvalid(refusal, t);
  }
}

function detailsOf({ refusal, pending, fix }: NapRefused, t: Catalog): Pick<Explanation, 'steps' | 'remedies'> {
  const words = t.ca.nap;
  const remedies = fix ? nodeRemedies(fix, pending, [], t) : [];
  switch (refusal.code) {
    case 'separation':
      return { steps: [hold(words.separationRule)], remedies };
    case 'machineFamily':
      return { steps: [hold(words.machineRule)], remedies: [{ text: words.selectFamily(refusal.ownFamily) }] };
    case 'classPriorities': {
      const details = classRefusalDetails(refusal, t);
      return { ...details, remedies: [...details.remedies, ...(refusal.createsPools ? remedies : [])] };
    }
    case 'noGpuLimit': {
      const steps = [hold(words.gpuRule)];
      const gpus = fix?.breaches.find(({ resource }) => resource === refusal.suggested);
      if (!fix || !gpus) return { steps };
      const count = gpus.used + fix.nodesWithinLimits * gpus.perNode;
      const changes = [{ cluster: { resourceLimits: { [gpus.resource]: count } } }];
      const rest = { ...fix, breaches: fix.breaches.filter((breach) => breach !== gpus) };
      return {
        steps,
        remedies: nodeRemedies(rest, pending, [{ text: words.setGpuLimit(gpus.resource, count), changes }], t),
      };
    }
    case 'limit': {
      const { smaller } = refusal;
      const tooSmall = smaller ? [hold(words.tooSmall(smaller.machineType, describeMisfit(smaller.misfit, t)))] : [];
      return { steps: [...tooSmall, note(t.ca.limits.scope)], remedies };
    }
    case 'backoff':
      if (refusal.isQuota)
        return { steps: [hold(t.ca.failure.regional, refusal.until)], remedies: [{ text: t.ca.failure.raiseQuota }] };
      return { steps: [hold(t.ca.failure.wider, refusal.until)], remedies: [{ text: t.ca.failure.remedy }] };
    case 'misfit':
      if (refusal.unheeded?.code === 'spot') return { steps: [hold(words.spotRule)], remedies };
      if (refusal.unheeded) return { remedies: [{ text: words.oneFamily }] };
      if (refusal.misfit.code === 'taint') return { remedies };
      return refusal.misfit.code === 'resources' ? { remedies: [{ text: words.otherFamily }] } : {};
    default:
      return {};
  }
}

export function explainNapRefusal(evidence: NapRefused, t: Catalog): Explanation {
  const { app } = evidence.pending.workload;
  return {
    title: t.ca.nap.title(app),
    sentence: t.ca.nap.sentence(app, describeCause(evidence.refusal, t)),
    ...detailsOf(evidence, t),
  };
}
