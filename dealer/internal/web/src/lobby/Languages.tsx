import { t } from "../language/say";
import { languages, ownName } from "../language/tags";
import { useAction } from "../state/async";
import { chooseLanguage, shownLanguage } from "../state/language";
import { Notice } from "../ui/Notice";
import { Sheet } from "../ui/Sheet";

/** A button for each language, in that language. */
export function Languages({ class: style }: { class: string }) {
  const action = useAction();
  async function choose(tag: string, button: HTMLElement) {
    await chooseLanguage(tag);
    button.closest("dialog")?.close();
  }
  return (
    <div class="languages" role="group" aria-label={t("Language")}>
      {languages.map((tag) => (
        <button
          key={tag}
          type="button"
          class={style}
          lang={tag}
          aria-pressed={tag === shownLanguage.get()}
          onClick={({ currentTarget }) => action.run(() => choose(tag, currentTarget))}
        >
          {ownName(tag)}
        </button>
      ))}
      <Notice error={action.error} />
    </div>
  );
}

/** Opens the choice. Its mark is the usual one, which needs no reading. */
export function LanguageButton() {
  const mark = (
    <>
      <span aria-hidden="true">文A</span>
      <span class="unseen">{t("Language")}</span>
    </>
  );
  return (
    <Sheet opener={mark} class="language" title={t("Language")} narrow>
      <Languages class="button" />
    </Sheet>
  );
}
