import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useCombobox } from "downshift";
import { useState, type ChangeEvent, type ReactElement } from "react";
import { api } from "../api/client";
import { pause } from "../api/queries";
import type { Counts } from "../api/schema";
import type { Change } from "./address";
import { markedBy, type Fault } from "./clues/faults";

interface Props {
  label: string;
  kind: "players" | "openings";
  /** The parameter of the address that it edits. */
  name: string;
  value: string;
  example?: string;
  scope: string[];
  fault?: Fault;
  onChange: Change;
}

/** A field that completes a player's or an opening's name, with the count of games. */
export function NameInput({
  label,
  kind,
  name,
  value,
  example,
  scope,
  fault,
  onChange,
}: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const typed = isOpen && value.trim() ? value : "";
  const { data: items = [] } = useQuery<Counts>({
    queryKey: [kind, typed, scope],
    queryFn: async ({ signal }) =>
      typed ? pause(120, signal).then(() => api.names(kind, typed, scope, signal)) : [],
    placeholderData: keepPreviousData,
  });
  const { getLabelProps, getInputProps, getMenuProps, getItemProps, highlightedIndex } = useCombobox({
    items,
    isOpen,
    inputValue: value,
    selectedItem: null,
    itemToString: (item) => item?.value ?? "",
    onIsOpenChange: (state) => setOpen(state.isOpen),
    onSelectedItemChange: ({ selectedItem }) => selectedItem && onChange({ [name]: selectedItem.value }),
  });
  const isCompleting = isOpen && items.length > 0;
  return (
    <div className={isCompleting ? "field completing open" : "field completing"}>
      <label {...getLabelProps()}>{label}</label>
      <input
        {...getInputProps({
          placeholder: example,
          spellCheck: false,
          // Half a name is no typo while there are names that complete it.
          ...(!isCompleting && markedBy(fault)),
          onChange: ({ target }: ChangeEvent<HTMLInputElement>) => onChange({ [name]: target.value }, true),
        })}
      />
      <ul {...getMenuProps()} hidden={!isCompleting}>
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
