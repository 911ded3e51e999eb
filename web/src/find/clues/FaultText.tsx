import { useEffect, useRef, type ReactElement } from "react";
import type { Apply } from "../results/ChangeButton";
import { ConditionError } from "../story/ConditionBox";
import { idOf, type Fault } from "./faults";
import { Suggestions } from "./Suggestions";

/** Says what is wrong with a field, and brings that into view if the user is typing there. */
export function FaultText({ fault, onApply }: { fault?: Fault; onApply?: Apply }): ReactElement | null {
  const text = useRef<HTMLParagraphElement>(null);
  const id = fault && idOf(fault);
  useEffect(() => {
    if (id && document.activeElement?.getAttribute("aria-describedby") === id)
      text.current?.scrollIntoView({ block: "nearest" });
  }, [id]);
  if (!fault) return null;
  if (fault.field === "where") return <ConditionError error={fault.message} />;
  return (
    <p ref={text} id={id} className="problem fault" role={fault.isRejection ? "alert" : "status"}>
      {fault.message}
      {fault.suggestions?.[0] && " "}
      <Suggestions {...{ fault, onApply }} />
    </p>
  );
}
