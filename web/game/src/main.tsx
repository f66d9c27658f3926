import "pixi.js/unsafe-eval"; // In spite of its name, this is what lets Pixi run without eval.
import "./ui/theme.css";
import { render } from "preact";
import { App } from "./pages/app.tsx";
import { SignedIn, signedInPath } from "./pages/signed-in.tsx";
import { installFrames } from "./ui/frames.ts";

installFrames();
render(location.pathname.endsWith(signedInPath) ? <SignedIn /> : <App />, document.body);
