import type { ReactElement } from "react";

const OLD_ENCODINGS = {
  "windows-1251": "Cyrillic",
  "windows-1250": "Central European",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1257": "Baltic",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  cp932: "Japanese",
  cp949: "Korean",
};

interface Props {
  label: string;
  value: string;
  onChange: (encoding: string) => void;
}

export function EncodingChoice({ label, value, onChange }: Props): ReactElement {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      <option value="">Unicode or Western European</option>
      {Object.entries(OLD_ENCODINGS).map(([name, alphabet]) => (
        <option key={name} value={name}>
          {alphabet} ({name})
        </option>
      ))}
    </select>
  );
}
