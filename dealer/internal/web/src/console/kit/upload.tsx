import { useAction } from "../../state/async";
import { Notice } from "../../ui/Notice";
import { Select } from "./controls";

/** A file as it was uploaded. The dealer alone turns it into text. */
export interface Uploaded {
  /** Its bytes, in base64. */
  file: string;
  encoding: string;
}

export const base64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

const encodings: [string, string][] = [
  ["", "UTF-8 or Unicode"],
  ["big5", "Big5 (traditional Chinese)"],
  ["gb18030", "GBK or GB18030 (simplified Chinese)"],
  ["shift_jis", "Shift JIS (Japanese)"],
  ["euc-kr", "EUC-KR (Korean)"],
  ["windows-1252", "Windows-1252 (Western)"],
];

interface Props {
  label: string;
  value?: Uploaded;
  /** Throws if a file of so many bytes is not worth reading. */
  checkSize: (bytes: number) => void;
  onChange: (value: Uploaded) => void;
}

/** For a row: a button that takes a file and, once there is one, the choice of its encoding. */
export function Upload({ label, value, checkSize, onChange }: Props) {
  const action = useAction();
  async function upload(input: HTMLInputElement) {
    const file = input.files?.[0];
    input.value = ""; // so that the same file, mended, can be chosen again
    if (!file) return;
    checkSize(file.size);
    onChange({ file: base64(new Uint8Array(await file.arrayBuffer())), encoding: "" });
  }
  return (
    <>
      <label class="button upload">
        {label}
        <input class="unseen" type="file" onChange={({ currentTarget }) => action.run(() => upload(currentTarget))} />
      </label>
      {value && (
        <Select
          label="Encoding"
          value={value.encoding}
          choices={encodings}
          onChange={(encoding) => onChange({ file: value.file, encoding })}
        />
      )}
      <Notice error={action.error} />
    </>
  );
}
