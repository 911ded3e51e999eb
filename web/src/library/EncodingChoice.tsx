import type { ReactElement } from "react";

const OLD_ENCODINGS: Record<string, string> = {
  "windows-1252": "Western European",
  "windows-1251": "Cyrillic",
  "koi8-r": "Cyrillic, Unix",
  cp866: "Cyrillic, DOS",
  "windows-1250": "Central European",
  "iso-8859-2": "Central European, Unix",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1257": "Baltic",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  cp932: "Japanese",
  cp949: "Korean",
};

export const alphabetOf = (encoding: string): string => OLD_ENCODINGS[encoding] ?? encoding;

interface Props {
  label: string;
  /** The text of the empty choice. */
  placeholder: string;
  value: string;
  onChange: (encoding: string) => void;
}

export function EncodingChoice({ label, placeholder, value, onChange }: Props): ReactElement {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      <option value="">{placeholder}</option>
      {Object.entries(OLD_ENCODINGS).map(([name, alphabet]) => (
        <option key={name} value={name}>
          {alphabet} ({name})
        </option>
      ))}
    </select>
  );
}
