import "./app/base.css";

import { render } from "preact";

import { App } from "./app/App";
import { arrive } from "./app/arrive";

await arrive();
render(<App />, document.getElementById("app") as HTMLElement);
