import { z } from 'zod';
import { parseDuration, type Duration } from '../kube/duration';
import { parseMilli, type Quantity } from '../kube/quantity';
import { TAINT_EFFECTS } from '../kube/taints';

const textOrNumber = z.union([z.string(), z.number()]);

export const durationField: z.ZodType<Duration> = textOrNumber.refine((value) => parseDuration(value) !== null);
export const quantityField: z.ZodType<Quantity> = textOrNumber.refine((value) => (parseMilli(value) ?? -1n) >= 0n);
/** `5%`, or a fraction such as 0.05. */
export const shareField = z.union([z.string().regex(/^\d{1,3}(\.\d+)?%$/), z.number().min(0).max(1)]);
export const nameField = z.string().min(1);
export const countField = z.int().min(0);
export const rateField = z.number().min(0);
export const labelsField = z.record(z.string(), z.string());
export const taintField = z.strictObject({ key: nameField, value: z.string().optional(), effect: z.enum(TAINT_EFFECTS) });

export function toFraction(share: z.infer<typeof shareField>): number {
  return typeof share === 'number' ? share : Number.parseFloat(share) / 100;
}
