import { render } from "preact";
import { Console } from "./Console";

const root = document.getElementById("console");
if (root) render(<Console />, root);
