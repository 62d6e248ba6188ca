import { kindsWithRole } from '../../../../kube/kinds';

export const POLICY_KINDS = kindsWithRole('policy');
export type PolicyKind = (typeof POLICY_KINDS)[number];
