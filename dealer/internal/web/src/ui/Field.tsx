import { hasDecimals } from "../money";

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onEnter?: () => void;
  placeholder?: string;
  amount?: boolean;
}

export function Field({ label, value, onChange, onEnter, placeholder, amount }: Props) {
  return (
    <label class={amount ? "field amount" : "field"} style={amount ? { "--length": value.length } : undefined}>
      <span>{label}</span>
      <input
        value={value}
        placeholder={placeholder}
        inputMode={!amount ? "text" : hasDecimals() ? "decimal" : "numeric"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.repeat || event.isComposing) return;
          event.preventDefault();
          onEnter?.();
        }}
      />
    </label>
  );
}
