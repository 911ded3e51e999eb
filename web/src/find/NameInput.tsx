import { useCombobox } from "downshift";
import { useCallback, useState, type ChangeEvent, type ReactElement } from "react";
import { api } from "../api/client";
import { useAnswer } from "../common/useAnswer";
import { useSame } from "../common/useSame";
import type { Change } from "./address";

interface Props {
  label: string;
  kind: "players" | "openings";
  /** Its parameter in the address. */
  name: string;
  value: string;
  example?: string;
  scope: string[];
  onChange: Change;
}

/** A field that completes a player's or an opening's name, with the count of games. */
export function NameInput({ label, kind, name, value, example, scope, onChange }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const collections = useSame(scope);
  const ask = useCallback(
    async (signal: AbortSignal) =>
      isOpen && value.trim() ? api.names(kind, value, collections, signal) : [],
    [isOpen, kind, value, collections],
  );
  const items = useAnswer(ask, 120).value ?? [];
  const { getLabelProps, getInputProps, getMenuProps, getItemProps, highlightedIndex } = useCombobox({
    items,
    isOpen,
    inputValue: value,
    selectedItem: null,
    itemToString: (item) => item?.value ?? "",
    onIsOpenChange: (state) => setOpen(state.isOpen),
    onSelectedItemChange: ({ selectedItem }) => selectedItem && onChange({ [name]: selectedItem.value }),
  });
  return (
    <div className="field completing">
      <label {...getLabelProps()}>{label}</label>
      <input
        {...getInputProps({
          placeholder: example,
          spellCheck: false,
          onChange: ({ target }: ChangeEvent<HTMLInputElement>) => onChange({ [name]: target.value }, true),
        })}
      />
      <ul {...getMenuProps()} hidden={!isOpen || items.length === 0}>
        {items.map((item, index) => (
          <li
            key={item.value}
            className={index === highlightedIndex ? "row current" : "row"}
            {...getItemProps({ item, index })}
          >
            <bdi className="grow">{item.value}</bdi>{" "}
            <span className="quiet">{item.games.toLocaleString("en")}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
