import { useMutation } from "@tanstack/react-query";
import { useEffect, type ReactElement } from "react";
import { useObserved } from "../common/observable";
import { Problem } from "../common/Problem";
import type { Library } from "../library/useLibrary";
import { beginLogin, finishLogin, lichessLogin, logOut } from "./login";

export function LichessLogin({ library }: { library: Library }): ReactElement {
  const login = useObserved(lichessLogin);
  const { mutate: finish, error } = useMutation({
    mutationFn: finishLogin,
    onSuccess: (username) => username && library.sync(`lichess/${username}`),
  });
  useEffect(() => finish(), [finish]);
  return (
    <>
      <p className="quiet">
        {login
          ? `Logged in to Lichess as ${login.username}. `
          : "Your own Lichess games come two or three times as fast with a login. "}
        <button type="button" className="link" onClick={() => void (login ? logOut() : beginLogin())}>
          {login ? "Log out" : "Log in with Lichess"}
        </button>
      </p>
      <Problem message={error?.message} />
    </>
  );
}
