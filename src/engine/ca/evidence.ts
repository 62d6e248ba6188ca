export type CaEvidence = { kind: 'ca.idle' };
