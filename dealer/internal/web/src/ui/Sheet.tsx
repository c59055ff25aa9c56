import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/say";
import { Icon } from "./Icon";

interface Contents {
  title: string;
  narrow?: boolean;
  children: ComponentChildren;
}

/** A button, which says what `opener` does, and the dialog that it opens. */
export function Sheet({
  opener,
  class: style = "button small",
  ...contents
}: Contents & { opener: ComponentChildren; class?: string }) {
  // A dialog tells of its closing a frame late, by when it may be wanted again. So each opening has one of its own.
  const [opening, setOpening] = useState<object>();
  return (
    <>
      <button type="button" class={style} aria-haspopup="dialog" onClick={() => setOpening({})}>
        {opener}
      </button>
      {opening && (
        <Dialog
          key={opening}
          {...contents}
          onClose={() => setOpening((latest) => (latest === opening ? undefined : latest))}
        />
      )}
    </>
  );
}

/**
 * A dialog that opens as it is rendered. The browser looks after the focus and the Escape key.
 * With no `onClose`, it cannot be closed, and stays until it is rendered no more.
 */
export function Dialog({ title, narrow, onClose, children }: Contents & { onClose?: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = () => dialog.current?.showModal();
  useLayoutEffect(open, []);
  const close = () => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class={narrow ? "narrow" : undefined}
      aria-label={title}
      onClose={onClose ?? open}
      onClick={(event) => {
        if (onClose && event.target === dialog.current && event.detail < 2) close();
      }}
    >
      <header>
        <h2>{title}</h2>
        {onClose && (
          <button type="button" class="button small" aria-label={t("Close")} onClick={close}>
            <Icon name="no" />
          </button>
        )}
      </header>
      <div class="sheet" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
