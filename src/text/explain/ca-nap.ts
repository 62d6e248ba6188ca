import type { NapRefusal, NapRefused } from '../../engine/nap/evidence';
import { LABEL } from '../../kube/well-known';
import type { Catalog } from '../catalog';
import type { Explanation } from '../explanation';
import { formatClock } from '../format';
import { describeBreaches, nodeRemedies } from './ca-common';
import { hold, note } from './parts';
import { describeMisfit } from './scheduler-misfit';

function describeCause(refusal: NapRefusal, t: Catalog): string {
  const words = t.ca.nap;
  switch (refusal.code) {
    case 'separation':
      return refusal.value === null
        ? words.separationValues(refusal.key)
        : words.separation(refusal.key, refusal.value);
    case 'unknownFamily':
      return words.unknownFamily(refusal.family);
    case 'unknownMachine':
      return words.unknownMachine(refusal.machineType);
    case 'machineFamily':
      return words.machineFamily(refusal.machineType, refusal.family);
    case 'unknownArch':
      return words.labelValue(LABEL.arch, refusal.arch);
    case 'labelValue':
      return words.labelValue(refusal.key, refusal.value);
    case 'archFamily':
      return words.archFamily(refusal.arch, refusal.family);
    case 'diskFamily':
      return words.diskFamily(refusal.disk, refusal.family);
    case 'gpuCores':
      return words.gpuCores(refusal.gpu, refusal.cores);
    case 'computeClass':
      return words.computeClass(refusal.name);
    case 'unknownGpu':
      return words.unknownGpu(refusal.gpu);
    case 'noGpuLimit':
      return words.noGpuLimit(refusal.gpu);
    case 'tooManyGpus':
      return words.tooManyGpus(refusal.gpu, refusal.count);
    case 'gpuFamily':
      return words.gpuFamily(refusal.gpu, refusal.family);
    case 'tooManyGroups':
      return words.tooManyGroups(refusal.limit);
    case 'limit':
      return words.limit(refusal.machineType, describeBreaches(refusal.breaches, t));
    case 'backoff':
      return words.backoff(refusal.zone, formatClock(refusal.until));
    case 'misfit':
      if (refusal.unheeded?.code === 'spot') return words.spotToleration(refusal.unheeded.key);
      if (refusal.unheeded) return words.severalFamilies;
      return words.misfit(refusal.machineType, describeMisfit(refusal.misfit, t));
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
