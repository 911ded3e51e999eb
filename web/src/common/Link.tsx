import type { AnchorHTMLAttributes, MouseEvent, ReactElement } from "react";
import { navigate } from "./location";

/** A link within the app. It still opens in a new tab when asked to. */
export function Link({
  href,
  ...rest
}: AnchorHTMLAttributes<HTMLAnchorElement> & { href: string }): ReactElement {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(href);
  };
  return <a href={href} onClick={follow} {...rest} />;
}

/** Nothing, unless the address is one that is safe to follow: a game's tags can hold anything. */
export function SiteLink({ url }: { url: string | null }): ReactElement | null {
  const host = /^https?:\/\/(?:www\.)?([^/?#]+)/.exec(url ?? "")?.[1];
  if (!url || !host) return null;
  return (
    <a className="site-link" href={url} target="_blank" rel="noreferrer">
      Open on {host} ↗
    </a>
  );
}
