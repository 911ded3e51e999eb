#include <fmt/format.h>
#include <simdjson.h>

#include <set>

#include "accounts/download.hpp"
#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

/// Months end at midnight in California and reach the archive late, so the last two may still grow.
constexpr std::size_t open_months = 2;
constexpr int most_failures_in_a_row = 3;
/// The sync state of a month that was fetched after it stopped growing, and is never fetched again. Until
/// then, its state is its ETag.
constexpr std::string_view final_month = "sealed";
constexpr std::string_view etag_prefix = "etag ";

std::string player_url(const Download& download) {
  return download.origin() + "/pub/player/" + download.account().user;
}

/// Returns false if the site cannot say. The answer only improves a message.
Task<bool> is_closed(Download& download) {
  try {
    const HttpRequest request{player_url(download)};
    const HttpResponse profile = co_await download.fetch_json(request, "username");
    simdjson::dom::parser parser;
    std::string_view status;
    if (parser.parse(profile.body)["status"].get(status) != simdjson::SUCCESS) co_return false;
    co_return status.starts_with("closed");
  } catch (const SiteError&) {
    co_return false;
  }
}

/// Returns the list of the account's archives, as JSON.
Task<std::string> fetch_archives(Download& download) {
  long status = 0;
  try {
    const HttpRequest request{player_url(download) + "/games/archives"};
    HttpResponse response = co_await download.fetch_json(request, "archives");
    co_return std::move(response.body);
  } catch (const SiteError& error) {
    if (error.status != 404 && error.status != 410) throw;
    status = error.status;
  }
  bool has_closed = status == 410;
  if (!has_closed) {
    has_closed = co_await is_closed(download);
  }
  const std::string& user = download.account().user;
  throw SiteError(
      has_closed ? fmt::format("the chess.com account '{}' is closed", user)
                 : fmt::format("chess.com has no account named '{}' (not found); check the spelling", user),
      status, true);
}

/// Returns the account's months as `YYYY/MM`, newest first. The rest of each archive's address is ignored, so
/// that requests stay on the configured origin.
std::vector<std::string> months_in(const std::string& body, Download& download) {
  simdjson::dom::parser parser;
  simdjson::dom::array archives;
  if (parser.parse(body)["archives"].get(archives) != simdjson::SUCCESS)
    throw SiteError(describe_non_json(body), 200, true);
  std::set<std::string, std::greater<>> months;
  for (const simdjson::dom::element archive : archives) {
    std::string_view url;
    const std::vector<std::string_view> parts =
        split_words(archive.get(url) == simdjson::SUCCESS ? url : "", "/");
    const auto year = parts.size() < 2 ? std::nullopt : parse_number<unsigned>(parts[parts.size() - 2]);
    const auto month = parts.size() < 2 ? std::nullopt : parse_number<unsigned>(parts.back());
    if (year && month) {
      months.insert(fmt::format("{:04}/{:02}", *year, *month));
    } else {
      download.report().errors.push_back(
          fmt::format("chess.com lists an archive that is not a month: '{}'", url));
    }
  }
  return {months.begin(), months.end()};
}

std::string label(std::string month) {
  replace_all(month, "/", "-");
  return month;
}

/// `is_partial` says whether the account lacks any other month.
Task<> download_month(Download& download, const std::string& month, bool is_open, bool is_partial) {
  const std::string known = download.remembered(month);
  HttpRequest request{player_url(download) + "/games/" + month};
  if (known.size() > etag_prefix.size() && known.starts_with(etag_prefix)) {
    request.headers.push_back("If-None-Match: " + known.substr(etag_prefix.size()));
  }
  HttpResponse response;
  try {
    response = co_await download.fetch_json(request, "games");
  } catch (const SiteError& error) {
    if (error.status != 410) throw;
    // chess.com asks that such an address never be tried again.
    download.commit("", "", {{month, std::string(final_month)}}, is_partial);
    download.report().warnings.add(
        "months that are gone",
        fmt::format("chess.com says that the games of {} are gone for good", label(month)));
    co_return;
  }
  if (response.status == 304 && request.headers.empty())
    throw SiteError("chess.com sent nothing (HTTP 304)", 304, false);
  if (response.status == 304 && is_open) co_return;
  download.commit(download.account().collection() + " " + label(month), std::move(response.body),
                  {{month, is_open ? std::string(etag_prefix) + response.etag : std::string(final_month)}},
                  is_partial);
}

}  // namespace

Task<> download_chess_com(Download& download) {
  const std::string archives = co_await fetch_archives(download);
  const std::vector<std::string> months = months_in(archives, download);
  std::vector<std::size_t> due;
  for (std::size_t age = 0; age < months.size(); ++age) {
    if (download.remembered(months[age]) != final_month) due.push_back(age);
  }
  download.progress().total = due.size();
  download.tick();

  // The missing months by cause, so that an outage is one message.
  std::map<std::string, std::set<std::string>> missing;
  int failures_in_a_row = 0;
  std::string stopped_by;
  for (const std::size_t age : due) {
    try {
      const bool is_partial = age != due.back() || !missing.empty();
      if (stopped_by.empty()) {
        co_await download_month(download, months[age], age < open_months, is_partial);
      }
      failures_in_a_row = 0;
    } catch (const SiteError& error) {
      missing[error.what()].insert(label(months[age]));
      const bool only_this_month = error.status == 404;
      if (error.stop_asking || (!only_this_month && ++failures_in_a_row == most_failures_in_a_row))
        stopped_by = error.what();
    }
    if (!stopped_by.empty()) missing[stopped_by].insert(label(months[age]));
    ++download.progress().done;
    download.progress().failed = 0;
    for (const auto& [cause, labels] : missing) download.progress().failed += labels.size();
    download.tick();
  }
  ImportReport& report = download.report();
  for (const auto& [cause, labels] : missing) {
    report.errors.push_back(fmt::format("{} is missing {}: {}. The next sync tries again.", report.collection,
                                        fmt::join(labels, ", "), cause));
  }
  if (months.empty()) download.commit("", "", {}, false);
  download.set_partial(!missing.empty());
  if (!download.is_first() || !missing.empty()) co_return;
  const bool has_closed = co_await is_closed(download);
  if (has_closed) {
    report.warnings.add("closed accounts",
                        fmt::format("the chess.com account '{}' is closed", download.account().user));
  }
}

}  // namespace dejaboard::engine
