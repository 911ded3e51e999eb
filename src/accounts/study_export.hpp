#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "collection/collection_writer.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard::engine {

/// Returns why an answer is not whole games in PGN, or an empty string if it is. No text at all is whole.
std::string flaw_in_pgn_export(std::string_view pgn);

/// The chapters of one study, or the games of one round, as Lichess has just sent them.
class StudyExport {
 public:
  /// Adds what is wrong with any record to `report`, under `name`. A study that has been deleted has no
  /// `pgn`.
  StudyExport(std::string id, std::string pgn, const std::string& name, ImportReport& report);

  /// The study's name, or the broadcast's with the round's. It is empty if the tags do not give it.
  std::string title() const;
  /// A text that changes whenever a record does. `compare_with` takes it back as `earlier`.
  std::string digests() const;

  /// Finds the stored records that this export outdates. Those are among the records of the `earlier` export,
  /// and any others that have an address in this study, as those of a restored backup do.
  void compare_with(const Snapshot& stored, std::string_view earlier);
  /// The stored chapters that this export does not have. An empty id stands for any whose id is not known.
  const std::set<std::string>& missing_chapters() const { return missing_; }
  /// Returns what makes the collection agree with this export. Call it once, after `compare_with`.
  Revision take_revision() { return std::move(revision_); }

 private:
  /// Returns nothing unless the record's address is in this study. The oldest addresses name no chapter.
  std::optional<std::string> chapter_of(const GameHeader& header) const;
  /// Returns what the editions of one chapter have in common.
  std::string key_of(const Game& game) const;
  std::string tag_value(std::string_view name) const;

  std::string id_;
  std::string pgn_;
  Revision revision_;
  std::set<std::string> missing_;
};

}  // namespace dejaboard::engine
