import { create } from 'zustand';
import { readText, TAB_AREA } from './storage';

/** Holds the step while the flow is open with files or a result, to which a reload returns. */
export const FLOW_STEP_KEY = 'scalescope.cluster-flow';

/** The guided flow is opened from Import, and stays open while a scenario is opened beneath it. */
export const useClusterFlow = create(() => ({ isOpen: readText(TAB_AREA, FLOW_STEP_KEY) !== null }));

export const showClusterFlow = (isOpen: boolean): void => useClusterFlow.setState({ isOpen });
