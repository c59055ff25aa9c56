import { render } from "preact";
import { Console } from "./Console";
import { guardControls } from "../ui/steady";

guardControls();
const root = document.getElementById("console");
if (root) render(<Console />, root);
