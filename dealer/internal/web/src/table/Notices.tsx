import type { TableNotice } from "../api/types";

/** What was done for or to the player, in the dealer's words. */
export function Notices({ notices }: { notices: Pick<TableNotice, "text">[] }) {
  return (
    <div class="notices" role="status">
      {notices.map(({ text }, i) => (
        <p key={i}>{text}</p>
      ))}
    </div>
  );
}
