#include "accounts/study_requests.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <cstdint>
#include <string_view>
#include <utility>

#include "accounts/study_export.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

constexpr const char* accept_pgn = "Accept: application/x-chess-pgn";

/// Returns false unless `item` describes a study or a round.
bool add_listed_study(simdjson::dom::element item, StudyList& list) {
  std::string_view id;
  if (item["id"].get(id) != simdjson::SUCCESS || !is_study_id(id)) return false;
  ListedStudy& study = list.studies.emplace_back(ListedStudy{std::string(id)});
  if (std::string_view name; item["name"].get(name) == simdjson::SUCCESS) study.name = name;
  if (std::int64_t time = 0; item["updatedAt"].get(time) == simdjson::SUCCESS)
    study.version = std::to_string(time);
  return true;
}

std::optional<StudyList> studies_in(const std::string& lines) {
  simdjson::dom::parser parser;
  StudyList list;
  for (const std::string_view line : split_words(lines, "\r\n")) {
    simdjson::dom::element item;
    if (parser.parse(line.data(), line.size()).get(item) != simdjson::SUCCESS ||
        !add_listed_study(item, list))
      return std::nullopt;
  }
  return list;
}

std::optional<StudyList> rounds_in(const std::string& json) {
  simdjson::dom::parser parser;
  const auto broadcast = parser.parse(json);
  simdjson::dom::array rounds;
  if (broadcast["rounds"].get(rounds) != simdjson::SUCCESS) return std::nullopt;
  StudyList list;
  if (std::string_view name; broadcast["tour"]["name"].get(name) == simdjson::SUCCESS) list.title = name;
  for (const simdjson::dom::element round : rounds) {
    if (!add_listed_study(round, list)) return std::nullopt;
  }
  return list;
}

}  // namespace

StudyRequests::StudyRequests(Download& download)
    : download_(download),
      is_of_rounds_(download.study().kind == StudyAddress::Kind::broadcast ||
                    download.study().kind == StudyAddress::Kind::round),
      token_(download.lichess_token()) {}

std::string StudyRequests::words_for(const ListedStudy& study) const {
  return fmt::format("the {} '{}'", is_of_rounds_ ? "round" : "study",
                     study.name.empty() ? study.id : excerpt(study.name, 80));
}

/// A token without the permission `study:read` gets 403 even for a public study. So after a 403 this asks
/// again without the token.
Task<HttpResponse> StudyRequests::fetch(const HttpRequest& request, const Download::Inspect& inspect) {
  bool sends_token = !token_.empty();
  const Download::MakeRequest make = [&](bool&) {
    HttpRequest sent = request;
    if (sends_token) sent.headers.push_back("Authorization: Bearer " + token_);
    return sent;
  };
  // Not a loop: Emscripten 4 makes invalid code of one around this `try`.
  if (sends_token) {
    try {
      HttpResponse response = co_await download_.fetch(make, inspect);
      co_return response;
    } catch (const SiteError& error) {
      if (error.status != 403) throw;
    }
    sends_token = false;
  }
  try {
    HttpResponse response = co_await download_.fetch(make, inspect);
    token_.clear();
    co_return response;
  } catch (const SiteError& error) {
    if (error.status == 401 || error.status == 403) throw ClosedStudy("", error.status);
    throw;
  }
}

void StudyRequests::explain(const SiteError& error, const std::string& subject) const {
  if (error.status == 404) {
    throw SiteError(
        fmt::format(
            "Lichess cannot find {} (HTTP 404); it may have been deleted, or the address may be wrong",
            subject),
        404, false);
  }
  if (dynamic_cast<const ClosedStudy*>(&error) == nullptr) throw SiteError(error);
  if (error.status == 403) {
    throw ClosedStudy(
        fmt::format("Lichess will not export {} (HTTP 403); its owner can allow that under Share & export",
                    subject),
        403);
  }
  const std::string& variable = download_.token_name();
  const std::string advice =
      variable.empty() ? "export it as PGN on Lichess, and add that file"
                       : fmt::format("{} must be a member's token with the permission study:read", variable);
  throw ClosedStudy(fmt::format("{} is private; {}", subject, advice), 401);
}

Task<StudyList> StudyRequests::list() {
  const std::string& id = download_.study().id;
  HttpRequest request{download_.origin() + (is_of_rounds_ ? "/api/broadcast/" : "/api/study/by/") + id};
  request.headers.emplace_back(is_of_rounds_ ? "Accept: application/json" : "Accept: application/x-ndjson");
  std::optional<StudyList> list;
  const Download::Inspect inspect = [&](const HttpResponse& response) {
    list = is_of_rounds_ ? rounds_in(response.body) : studies_in(response.body);
    return list ? "" : describe_non_json(response.body);
  };
  try {
    co_await fetch(request, inspect);
  } catch (const SiteError& error) {
    explain(error, fmt::format("the {} '{}'", is_of_rounds_ ? "broadcast" : "studies of", id));
  }
  if (!list) throw SiteError("Lichess sent nothing (HTTP 304)", 304, false);
  co_return std::move(*list);
}

Task<std::string> StudyRequests::last_modified(const ListedStudy& study) {
  HttpRequest request{fmt::format("{}/api/study/{}.pgn", download_.origin(), study.id)};
  request.is_head = true;
  const Download::Inspect inspect = [](const HttpResponse&) { return std::string(); };
  try {
    const HttpResponse response = co_await fetch(request, inspect);
    co_return response.last_modified;
  } catch (const SiteError& error) {
    // The answer only saves a download, which will meet any lasting fault and explain it.
    if (error.stop_asking || error.status == 0) throw;
  }
  co_return std::string();
}

Task<HttpResponse> StudyRequests::pgn(const ListedStudy& study, bool may_be_empty) {
  HttpRequest request{fmt::format("{}/api/{}/{}.pgn", download_.origin(),
                                  is_of_rounds_ ? "broadcast/round" : "study", study.id)};
  request.headers.emplace_back(accept_pgn);
  const Download::Inspect inspect = [&](const HttpResponse& response) {
    const bool is_wrongly_empty = !may_be_empty && trim(response.body).empty();
    return is_wrongly_empty ? "Lichess sent no games for " + words_for(study)
                            : flaw_in_pgn_export(response.body);
  };
  HttpResponse response;
  try {
    response = co_await fetch(request, inspect);
  } catch (const SiteError& error) {
    explain(error, words_for(study));
  }
  if (response.status == 304) throw SiteError("Lichess sent nothing (HTTP 304)", 304, false);
  co_return response;
}

Task<bool> StudyRequests::has_chapter(const ListedStudy& study, const std::string& chapter) {
  HttpRequest request{fmt::format("{}/api/study/{}/{}.pgn", download_.origin(), study.id, chapter)};
  request.headers.emplace_back(accept_pgn);
  const Download::Inspect inspect = [](const HttpResponse& response) {
    return flaw_in_pgn_export(response.body);
  };
  try {
    co_await fetch(request, inspect);
  } catch (const SiteError& error) {
    if (error.status == 404) co_return false;
    explain(error, words_for(study));
  }
  co_return true;
}

}  // namespace dejaboard::engine
