import type { ComponentChildren } from "preact";
import { signedMoney, toneOf, type Cents } from "../../money";

interface Bound<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Select({
  label,
  value,
  onChange,
  choices,
}: Bound<string> & { choices: [value: string, label: string][] }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([choice, words]) => (
          <option key={choice} value={choice}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Day({ label, value, onChange }: Bound<string>) {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="date" value={value} onChange={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

export function Tick({ label, value, onChange }: Bound<boolean>) {
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export const Signed = ({ cents }: { cents: Cents }) => <span class={toneOf(cents)}>{signedMoney(cents)}</span>;

/** A screen's heading, with its own buttons beside it. */
export function Heading({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="heading">
      <h1>{title}</h1>
      {children}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Figures({ figures }: { figures: [name: string, figure: ComponentChildren][] }) {
  return (
    <dl class="figures">
      {figures.map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
