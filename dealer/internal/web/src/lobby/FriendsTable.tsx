import { useState } from "preact/hooks";
import { getTable } from "../api/dealer";
import { t } from "../language/say";
import { halfWidth } from "../money";
import { useAction } from "../state/async";
import { joinAndGo } from "../table/join";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";

/** The way to one copy of a table for a player in a frame, who has no address bar. */
export function FriendsTable() {
  const [typed, setTyped] = useState("");
  const action = useAction();
  async function join() {
    const id = /(?:^|#\/table\/)([a-z0-9][a-z0-9.-]*)$/.exec(halfWidth(typed).toLowerCase())?.[1];
    if (!id) throw new Error(t("type the table’s name as your friend sees it, such as tiles.2, or paste its address"));
    // Join would seat them at another copy, with no word that the name was wrong.
    await getTable(id);
    await joinAndGo(id);
  }
  const go = () => action.run(join);
  return (
    <section class="friends-table">
      <div class="entry">
        <Field
          label={t("A friend’s table")}
          placeholder={t("Its name or address")}
          value={typed}
          onChange={setTyped}
          onEnter={go}
        />
        <Button disabled={action.busy} onPress={go}>
          {t("Join")}
        </Button>
      </div>
      <Notice error={action.error} />
    </section>
  );
}
