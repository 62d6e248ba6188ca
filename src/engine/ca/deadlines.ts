/**
 * Every comparison with the time goes through here. That gives the earliest moment at which a scan of the same cluster
 * could come out differently, and scans before it can be skipped.
 */
export class Deadlines {
  next = Infinity;

  constructor(readonly now: number) {}

  reached(deadline: number): boolean {
    if (this.now >= deadline) return true;
    this.next = Math.min(this.next, deadline);
    return false;
  }

  /** Strictly after. */
  passed(deadline: number): boolean {
    if (this.now > deadline) return true;
    this.next = Math.min(this.next, deadline);
    return false;
  }
}
