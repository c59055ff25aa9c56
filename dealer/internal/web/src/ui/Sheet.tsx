import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  /** What the button that opens it says. */
  opener: ComponentChildren;
  class?: string;
  title: string;
  narrow?: boolean;
  children: ComponentChildren;
}

/** A button, and the dialog that it opens. The browser looks after the focus and the Escape key. */
export function Sheet({ opener, class: style = "button small", title, narrow, children }: Props) {
  const [open, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (open) dialog.current?.showModal();
  }, [open]);
  const close = () => dialog.current?.close();
  // A dialog tells of its closing a frame late, by when it may be wanted again.
  const show = () => (dialog.current ? dialog.current.showModal() : setOpen(true));
  return (
    <>
      <button type="button" class={style} aria-haspopup="dialog" onClick={show}>
        {opener}
      </button>
      {open && (
        <dialog
          ref={dialog}
          class={narrow ? "narrow" : undefined}
          aria-label={title}
          onClose={(event) => setOpen(event.currentTarget.open)}
          onClick={(event) => {
            if (event.target === dialog.current && event.detail < 2) close();
          }}
        >
          <header>
            <h2>{title}</h2>
            <button type="button" class="button small" aria-label="Close" onClick={close}>
              <Icon name="no" />
            </button>
          </header>
          <div class="sheet" tabIndex={0}>
            {children}
          </div>
        </dialog>
      )}
    </>
  );
}
