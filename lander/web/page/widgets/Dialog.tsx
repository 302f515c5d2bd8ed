import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  class?: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** Opens over the page. Escape, its cross, or a press outside it closes it. */
export function Dialog({ title, onClose, children, ...props }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close(); // This gives the focus back to whatever had it.
  }, []);

  return (
    <dialog
      ref={element}
      class={props.class}
      aria-labelledby={heading}
      onCancel={onClose}
      onPointerDown={(event) => event.target === element.current && onClose()}
    >
      <div class="dialog-body">
        <div class="dialog-title">
          <h2 id={heading}>{title}</h2>
          <button class="quiet" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
