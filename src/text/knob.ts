/** The words around one control. */
export interface Knob {
  label: string;
  /** One line. Omitted only for a field in a row that its group explains. */
  help?: string;
  unit?: string;
}

export const knob = (label: string, help?: string, unit?: string): Knob => ({ label, help, unit });
