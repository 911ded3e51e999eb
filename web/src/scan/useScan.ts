import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api } from "../api/client";
import { pause, useLatest } from "../api/queries";
import type { ScannedBoard, Side } from "../api/schema";
import { greyPictureOf, type GreyPicture } from "./greyPicture";

/** x and y in the pixels of a `GreyPicture`, for each of the four. */
export type Corners = ScannedBoard["corners"];

/** What the user has put right. */
export interface Correction {
  corners: Corners;
  bottom?: Side;
}

export interface Scan {
  /** The picture's object URL. */
  address?: string;
  picture?: GreyPicture;
  /** As they were found, before any correction. */
  boards: ScannedBoard[];
  corrected?: ScannedBoard;
  error?: Error;
  isLoading: boolean;
}

/** Finds the boards in a picture, and reads one of them again whenever the correction changes. */
export function useScan(file: File, correction: Correction | undefined): Scan {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(file);
    setAddress(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);

  const decoded = useQuery({
    queryKey: ["picture", address],
    queryFn: address ? () => greyPictureOf(file, address) : skipToken,
  });
  const picture = decoded.data;
  const found = useQuery({
    queryKey: ["scan", address, picture !== undefined],
    queryFn: picture ? ({ signal }) => api.scan(picture, {}, signal) : skipToken,
  });
  const again = useLatest(
    useQuery({
      queryKey: ["scan", address, correction ?? null],
      queryFn:
        picture && correction
          ? async ({ signal }) => {
              await pause(120, signal);
              return api.scan(
                picture,
                { corners: correction.corners.join(), bottom: correction.bottom },
                signal,
              );
            }
          : skipToken,
    }),
  );
  const error = decoded.error ?? (correction ? again.error : found.error) ?? undefined;
  const isLoading = correction ? again.isLoading : found.isPending && !error;
  return { address, picture, boards: found.data ?? [], corrected: again.data?.[0], error, isLoading };
}
