const NEGLIGIBLE = 1e-9;
const HUGE = 1e100;

/**
 * The most requests per second that `places` can finish if they share `threads`. A request holds its place while it
 * waits for a thread, so this is below both caps where they are close. It is the machine repairman's model.
 */
export function throughputOf(places: number, threads: number, cpuSeconds: number, workSeconds: number): number {
  if (places <= threads || places === Infinity || cpuSeconds === 0) return places / workSeconds;
  const elsewhere = Math.max(0, workSeconds - cpuSeconds) / cpuSeconds;
  // So many places are away, or so few, that one cap alone counts.
  const away = threads * elsewhere;
  if (Math.abs(places - threads - away) > 6 * Math.sqrt(away + threads) + 12)
    return Math.min(places / workSeconds, threads / cpuSeconds);
  let [weight, total, running] = [1, 0, 0];
  for (let onCpu = places; onCpu >= 0 && weight > total * NEGLIGIBLE; onCpu--) {
    const busy = Math.min(onCpu, threads);
    total += weight;
    running += weight * busy;
    weight *= (busy * elsewhere) / (places - onCpu + 1);
    if (weight > HUGE) [weight, total, running] = [weight / HUGE, total / HUGE, running / HUGE];
  }
  return running / total / cpuSeconds;
}
