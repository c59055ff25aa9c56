import { render } from "preact";
import { App } from "./App";
import { applyColour } from "./state/settings";
import { guardControls } from "./ui/steady";

applyColour();
guardControls();
const root = document.getElementById("app");
if (root) render(<App />, root);
