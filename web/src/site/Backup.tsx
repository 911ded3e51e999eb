import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { errorFrom } from "../api/errors";
import { send } from "../api/transport";
import { download } from "../common/download";
import { Problem } from "../common/Problem";

async function saveBackup(): Promise<void> {
  const response = await send(new Request("/api/v1/backup"));
  if (!response.ok) throw errorFrom(response, await response.json());
  download(`Dejaboard backup ${new Date().toISOString().slice(0, 10)}.pgn`, await response.blob());
}

/** A button that saves every record of the visitor's own games. */
export function Backup(): ReactElement {
  const { mutate, isPending, error } = useMutation({ mutationFn: saveBackup });
  return (
    <>
      <button type="button" disabled={isPending} onClick={() => mutate()}>
        {isPending ? "Preparing…" : "Save a backup"}
      </button>
      <Problem message={error?.message} />
    </>
  );
}
