// A script of its own, which runs even in a browser that cannot read the app's. It loads the app if that can run.
import { missingSupport } from "./support";

const problem = missingSupport();
const app = document.querySelector<HTMLLinkElement>("link[as=script]");
if (problem) {
  const message = Object.assign(document.createElement("p"), {
    className: "panel narrow",
    textContent: problem,
  });
  message.setAttribute("role", "alert");
  document.body.appendChild(message);
} else if (app) {
  document.body.appendChild(Object.assign(document.createElement("script"), { src: app.href }));
}
