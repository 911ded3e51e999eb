#pragma once

#include <optional>
#include <string>
#include <vector>

#include "accounts/download.hpp"

namespace dejaboard::engine {

/// A study or a round in a list from Lichess.
struct ListedStudy {
  std::string id;
  std::string name{};
  /// It changes with each edit. It is empty if the list does not say.
  std::string version{};
};

struct StudyList {
  /// A broadcast's name.
  std::string title;
  std::vector<ListedStudy> studies;
};

/// Lichess will not show a study: it is private, or its owner forbids exporting it.
class ClosedStudy : public SiteError {
 public:
  ClosedStudy(const std::string& message, long http_status) : SiteError(message, http_status, false) {}
};

/// The requests for the studies or the rounds of one download. They throw `SiteError`, and their arguments
/// must outlive their tasks.
class StudyRequests {
 public:
  /// `download` must be of a `StudyAddress`, and must outlive this.
  explicit StudyRequests(Download& download);

  /// Whether the download is of a broadcast or one of its rounds.
  bool is_of_rounds() const { return is_of_rounds_; }
  /// Returns the words for a study or a round in a message, such as `the study 'Endgames'`.
  std::string words_for(const ListedStudy& study) const;

  /// Returns a user's studies, or a broadcast's rounds.
  Task<StudyList> list();
  /// Returns a study's `Last-Modified`, or an empty string if Lichess does not say.
  Task<std::string> last_modified(const ListedStudy& study);
  /// Returns an answer that is whole games in PGN. It has none only if `may_be_empty`.
  Task<HttpResponse> pgn(const ListedStudy& study, bool may_be_empty);
  Task<bool> has_chapter(const ListedStudy& study, const std::string& chapter);

 private:
  Task<HttpResponse> fetch(const HttpRequest& request, const Download::Inspect& inspect);
  [[noreturn]] void explain(const SiteError& error, const std::string& subject) const;

  Download& download_;
  bool is_of_rounds_;
  /// It is emptied once it turns out to lack the permission for studies.
  std::string token_;
};

}  // namespace dejaboard::engine
