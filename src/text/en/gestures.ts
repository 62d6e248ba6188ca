/** What the first screen shows. The menus' and the palette's texts load with them. */
export const gestures = {
  toolbar: 'Things to do to the cluster',
  chips: { spike: 'Spike', taint: 'Taint', fault: 'Fault', add: 'App or pool' },
  hint: 'Drag onto the graph',
  actionsFor: (name: string): string => `Actions for ${name}`,
  cluster: 'the cluster',
  faults: { loseZone: 'Zone lost', stockout: 'Out of stock', metricsOutage: 'No metrics', stallVpa: 'VPA stalled' },
  activeFaults: 'Active faults',
  end: 'End',
  endNamed: (fault: string): string => `End: ${fault}`,
  until: (clock: string): string => `until ${clock}`,
};
