import { t } from "../language/say";
import type { Loaded } from "../state/async";
import { sentence } from "../words";

/** An error, in the place where it happened. */
export function Notice({ error }: { error?: string }) {
  return error ? (
    <p class="notice" role="alert">
      {sentence(error)}
    </p>
  ) : null;
}

/** Stands in for something that has not loaded. */
export function Loading({ of }: { of: Omit<Loaded<unknown>, "value"> }) {
  return (
    <div class="loading">
      <Notice error={of.error} />
      {of.error ? (
        <button class="button" onClick={of.reload}>
          {t("Try again")}
        </button>
      ) : (
        <p role="status">{t("One moment…")}</p>
      )}
    </div>
  );
}
