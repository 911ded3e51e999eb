import type { AnchorHTMLAttributes, MouseEvent, ReactElement } from "react";
import { browserAddress, navigate } from "./location";

/** A link within the app. Ctrl-click still opens it in a new tab. */
export function Link({
  href,
  ...rest
}: AnchorHTMLAttributes<HTMLAnchorElement> & { href: string }): ReactElement {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(href);
  };
  return <a href={browserAddress(href)} onClick={follow} {...rest} />;
}

/** A link to a game on its site. Only http and https are shown, because a game's tags can hold anything. */
export function SiteLink({ url }: { url: string | null }): ReactElement | null {
  const host = /^https?:\/\/(?:www\.)?([^/?#]+)/.exec(url ?? "")?.[1];
  if (!url || !host) return null;
  return (
    <a className="site-link" href={url} target="_blank" rel="noreferrer">
      Open on {host}&nbsp;↗
    </a>
  );
}
