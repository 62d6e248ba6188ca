import { create } from 'zustand';

/** The guided flow is opened from Import, and stays open while a scenario is opened beneath it. */
export const useClusterFlow = create(() => ({ isOpen: false }));

export const showClusterFlow = (isOpen: boolean): void => useClusterFlow.setState({ isOpen });
