/** The controls that every part uses. */

import { type LucideIcon, X } from "lucide-preact";
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

import { type Picked, picked } from "../pack/transfer";
import { counted } from "./notices";

interface ButtonProps extends Omit<ButtonHTMLAttributes, "icon" | "class"> {
  icon?: LucideIcon;
  label: string;
  /** `icon` has its label only for screen readers and pointers, and `tool` is that on a narrow screen. */
  look?: "plain" | "main" | "quiet" | "tool" | "icon";
  class?: string;
}

export function Button({ icon: Icon, label, look = "plain", class: more = "", ...rest }: ButtonProps) {
  return (
    <button type="button" class={`button ${look} ${more}`} title={look === "icon" ? label : undefined} {...rest}>
      {Icon && <Icon size={16} />}
      <span>{label}</span>
    </button>
  );
}

interface PickerProps extends Pick<ButtonProps, "icon" | "label" | "look"> {
  isFolder?: boolean;
  onPick: (files: Picked[]) => void;
}

export function Picker({ isFolder, onPick, ...button }: PickerProps) {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = picked(currentTarget.files);
    // So that the same file can be picked again.
    currentTarget.value = "";
    if (files.length > 0) onPick(files);
  };
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" multiple hidden onChange={onChange} {...(isFolder && { webkitdirectory: true })} />
    </>
  );
}

interface SelectProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange: (value: T) => void;
  /** Whether the label is only for screen readers. */
  isBare?: boolean;
}

const MOST_OPTIONS = 5000;

export function Select<T extends string>({ label, value, options, onChange, isBare }: SelectProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={isBare ? "unseen" : ""}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.slice(0, MOST_OPTIONS).map(([it, text]) => (
          <option value={it}>{text}</option>
        ))}
      </select>
    </div>
  );
}

interface DialogProps {
  title: string;
  class?: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, class: more = "", onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const it = dialog.current;
    it?.showModal();
    // Closing gives the focus back to what had it.
    return () => it?.close();
  }, []);
  return (
    <dialog ref={dialog} class={more} aria-label={title} onClose={onClose} {...{ closedby: "any" }}>
      <header>
        <h2>{title}</h2>
        <Button icon={X} label="Close" look="icon" onClick={onClose} />
      </header>
      <div class="body">{children}</div>
    </dialog>
  );
}

export function Empty(props: { icon: LucideIcon; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <props.icon size={36} strokeWidth={1.4} />
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

/** The first of many, and a button for more, so that no pack can swamp the page. */
export function useFirst<T>(all: readonly T[], page: number, atLeast = 0): [T[], ComponentChildren] {
  const [wanted, want] = useState(page);
  const shown = Math.max(wanted, atLeast);
  const label = `Show more (${counted(all.length - shown, "other")})`;
  return [all.slice(0, shown), all.length > shown && <Button label={label} onClick={() => want(shown + page)} />];
}

/** The engine puts names in backticks. */
export function Message({ text }: { text: string }) {
  return <>{text.split(/`([^`]*)`/, 100).map((it, at) => (at % 2 === 1 ? <code>{it}</code> : it))}</>;
}
