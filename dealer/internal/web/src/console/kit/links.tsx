import { useCallback } from "preact/hooks";
import { useLoad } from "../../state/async";
import { getAccount } from "../api";
import { link } from "../route";
import { may } from "../staff";
import { changes } from "./fresh";

/** A page of a list often names one account many times. */
const names = new Map<string, Promise<string>>();
changes.subscribe(() => names.clear());

export function nameOf(id: string): Promise<string> {
  const name =
    names.get(id) ??
    getAccount(id).then(
      ({ account }) => (account?.name ? account.name : id),
      () => id,
    );
  names.set(id, name);
  return name;
}

/** A link to an account, by its name, which is looked up unless it is given. */
export function AccountLink({ id, name }: { id: string; name?: string }) {
  const found = useLoad(useCallback(async () => name ?? nameOf(id), [id, name])).value;
  return (
    <a href={link(`accounts/${id}`)}>
      <bdi>{name ?? found ?? id}</bdi>
    </a>
  );
}

export function RoundLink({ table, round }: { table: string; round: string }) {
  const words = `${table}, round ${round}`;
  return may("audit") ? <a href={link("rounds", { table, round })}>{words}</a> : <>{words}</>;
}

/** Leads to the changes of one table or account, for those who may read them. */
export const LogLink = ({ of }: { of: Record<string, string> }) =>
  may("audit") ? (
    <a class="button" href={link("log", of)}>
      Its log
    </a>
  ) : null;
