import { useCallback, useState, type RefCallback } from 'react';

/** Whether more than a sliver of the element that gets the ref is on the screen. */
export function useInSight(): [RefCallback<HTMLElement>, boolean] {
  const [inSight, setInSight] = useState(false);
  const ref = useCallback((element: HTMLElement) => {
    const threshold = 0.05;
    const observer = new IntersectionObserver(
      (entries) => setInSight((entries.at(-1)?.intersectionRatio ?? 0) >= threshold),
      { threshold },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, inSight];
}
