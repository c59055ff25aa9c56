// The page of a round link. It is a bundle of its own, which draws a round as the console does and has none of its screens.
import { render } from "preact";
import { LinkedRound } from "./LinkedRound";

// Another link that is pasted into this tab differs only after the #.
addEventListener("hashchange", () => location.reload());
const root = document.getElementById("round");
if (root) render(<LinkedRound />, root);
