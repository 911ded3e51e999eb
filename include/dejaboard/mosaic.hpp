#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dejaboard/options.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard {

namespace engine {
struct Mosaic;
}

/// The assembled tiles of the Destiny 2 chess puzzle. Each function that takes a `Stop` throws what that
/// throws.
class DEJABOARD_API Mosaic {
 public:
  /// Reads tables, the community's JSON or a tile a line, and adds the bad rows to `warnings`. `size` is
  /// `COLUMNSxROWS`; without it the grid is 64 by 64, or what the border shows. Throws `InputError`.
  Mosaic(std::vector<Input> inputs, const std::optional<std::string>& size, Warnings& warnings,
         const MosaicLimits& limits = {}, const Stop& stop = {});

  /// The counts, the QR text and the answer.
  std::string summary() const;
  /// The summary, then each hole, repair, island, frequency and block.
  std::string report(const Stop& stop = {}) const;
  std::string json(const Stop& stop = {}) const;
  /// `json` with the warnings, the layout and what each submission said.
  std::string detailed_json(const Warnings& warnings, const Stop& stop = {}) const;
  /// The layout, in the format of TJ09's visualiser.
  std::string layout_json(const Stop& stop = {}) const;
  std::string png(const Stop& stop = {}) const;
  /// Absent if no tile has cells of the QR code.
  std::optional<std::string> qr_png(const Stop& stop = {}) const;

 private:
  std::shared_ptr<const engine::Mosaic> mosaic_;
};

}  // namespace dejaboard
