import type { TileFace } from "../api/types";
import { store } from "./store";

/** What the Chinese tiles look like, best first. */
export const faces = store<TileFace[]>([]);
