// The app as static files, with the engine in workers in place of a server.
import { startApp } from "../start";
import { refreshAccounts } from "./accountRefresh";
import { adoptJobs } from "./jobs/runner";
import { LibraryPanels } from "./LibraryPanels";
import { LichessLogin } from "./LichessLogin";
import { Notices } from "./Notices";
import { keepForOfflineUse } from "./offline";
import { extras } from "./published/consent";
import { isCutOff } from "./published/presence";
import { fetchFromEngine, workerTransport } from "./workerTransport";

startApp(workerTransport, { Notices, LibraryPanels, AccountNote: LichessLogin, extras, isCutOff });
adoptJobs();
void refreshAccounts();
keepForOfflineUse();
// A page that Back revives has lost its workers, and whatever they were doing.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
Object.assign(window, { dejaboard: { fetch: fetchFromEngine } });
