import type { ComponentChildren } from "preact";
import { toneOf, type Cents } from "../../money";
import { currencies, money, namedMoney, type Priced } from "../currencies";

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

/** A choice among some currencies, by default all of the store's. It is left out if there is only one. */
export function CurrencyChoice({ among, ...bound }: Omit<Bound<string>, "label"> & { among?: string[] }) {
  const codes = among ?? currencies.get().map(({ code }) => code);
  return codes.length > 1 ? <Select label="Currency" choices={codes.map((code) => [code, code])} {...bound} /> : null;
}

/** A gain or a loss. `named` is for one among amounts that may be in another currency. */
export function Signed({ cents, of, named }: { cents: Cents; of: Priced; named?: boolean }) {
  return <span class={toneOf(cents)}>{(BigInt(cents) > 0n ? "+" : "") + (named ? namedMoney : money)(cents, of)}</span>;
}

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
