import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { listSeating } from "../api";
import { useFresh } from "../kit/fresh";

/** A table may have thousands of copies, so the dealer sends few until more are asked for. */
const firstShown = 3;
const moreShown = 25;

/** The floor, kept up to date. Of each table's copies it has the first few, or those that a search finds. */
export function useSeating(search: string) {
  const [mostCopies, setMost] = useState(firstShown);
  // The load stays one function, so that the floor stays on the screen while a search is typed.
  const wanted = useRef({ search, mostCopies });
  const floor = useFresh(
    useCallback(() => listSeating(wanted.current), []),
    true,
  );
  const { reload } = floor;
  useEffect(() => {
    if (wanted.current.search === search && wanted.current.mostCopies === mostCopies) return;
    const timer = setTimeout(() => {
      wanted.current = { search, mostCopies };
      reload();
    }, 150);
    return () => clearTimeout(timer);
  }, [search, mostCopies, reload]);
  return { ...floor, showMore: () => setMost(mostCopies + moreShown) };
}
