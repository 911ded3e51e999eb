#include "segment/copy.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cstdint>

namespace dejaboard::engine {

std::uint64_t Copy::preference() const { return preference_of(game.plies, quality_of(game), edition); }

void Copy::move_to(GameId id) {
  if (game.id != id && game.id != own_id && std::count(former_ids.begin(), former_ids.end(), game.id) == 0)
    former_ids.push_back(game.id);
  game.id = id;
}

std::uint64_t digest_of(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

std::uint8_t quality_of(const Game& game) {
  const GameHeader& header = game.header;
  unsigned details = 0;
  for (const bool is_known :
       {!header.white.empty(), !header.black.empty(), !header.event.empty(), !header.place.empty(),
        !header.round.empty(), !header.url.empty(), header.site != Site::none, header.time.known(),
        header.time.day() != 0, header.white_elo != 0, header.black_elo != 0, header.tagged_eco() != Eco(),
        !header.time_control.empty()}) {
    details += static_cast<unsigned>(is_known);
  }
  return static_cast<std::uint8_t>(static_cast<unsigned>(header.result != Result::unknown) << 7U |
                                   static_cast<unsigned>(!game.truncated) << 6U |
                                   static_cast<unsigned>(game.notes) << 4U | details);
}

std::uint64_t preference_of(std::uint16_t plies, std::uint8_t quality, std::uint16_t edition) {
  // Among annotated copies the latest wins. Among others the fullest header does, and then the first to come.
  const unsigned rest = notes_of(quality) == Notes::written ? (quality & 0xf0U) << 16U | edition
                                                            : unsigned{quality} << 16U | (0xffffU - edition);
  return std::uint64_t{plies} << 32U | rest;
}

}  // namespace dejaboard::engine
