// The app as static files, with the engine in workers in place of a server.
import { startApp } from "../start";
import { refreshAccounts } from "./accountRefresh";
import { adoptJobs } from "./jobs/runner";
import { LibraryPanels } from "./LibraryPanels";
import { LichessLogin } from "./LichessLogin";
import { Notices } from "./Notices";
import { keepForOfflineUse } from "./offline";
import { fetchesGames } from "./published/files";
import { workerTransport } from "./workerTransport";

startApp(workerTransport, { Notices, LibraryPanels, AccountNote: LichessLogin, fetchesGames });
adoptJobs();
void refreshAccounts();
keepForOfflineUse();

// For scripts and the console: `dejaboard.fetch` is `fetch` for the HTTP API.
Object.assign(window, {
  dejaboard: {
    fetch: (address: string, init?: RequestInit) => workerTransport.send(new Request(address, init)),
  },
});
