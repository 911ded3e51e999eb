import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createQueryClient } from "./api/queries";
import { chooseTransport, type Transport } from "./api/transport";
import { App } from "./App";
import { upgradeAddress } from "./find/request";
import { HostContext, type Host } from "./host";
import "./styles/index.css";

export function startApp(transport: Transport, host: Host = {}): void {
  chooseTransport(transport);
  upgradeAddress();
  const root = document.getElementById("root");
  if (root)
    createRoot(root).render(
      <StrictMode>
        <QueryClientProvider client={createQueryClient()}>
          <HostContext value={host}>
            <App />
          </HostContext>
        </QueryClientProvider>
      </StrictMode>,
    );
}
