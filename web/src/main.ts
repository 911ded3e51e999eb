// The app as a server serves it. site/main.ts is the static site's.
import { serverTransport } from "./api/serverTransport";
import { startApp } from "./start";

startApp(serverTransport);
