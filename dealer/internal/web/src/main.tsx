import { render } from "preact";
import { App } from "./App";
import { guardControls } from "./ui/steady";

guardControls();
const root = document.getElementById("app");
if (root) render(<App />, root);
