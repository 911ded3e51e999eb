#include "browser/browser_call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <utility>

#include "base/json.hpp"
#include "browser/page_file.hpp"

namespace dejaboard::engine {

BrowserCall::BrowserCall(Page& page, const Service& service, const BrowserGames& games, std::string method,
                         std::string path, ServiceRequest request, std::optional<std::uint64_t> file_size)
    : page_(page),
      service_(service),
      games_(games),
      method_(std::move(method)),
      path_(std::move(path)),
      request_(std::move(request)),
      file_size_(file_size) {}

Reply BrowserCall::begin(const Stop& stop) {
  if (method_ == "GET" && path_ == "/api/v1/backup") {
    games_.all_kept_copies().write(
        Format::pgn, [&](std::string_view text) { page_.write(text); }, stop);
    return {200, "application/x-chess-pgn"};
  }
  const std::vector<Operation> operations = Service::operations();
  const auto operation = std::find_if(operations.begin(), operations.end(), [&](const Operation& each) {
    return each.method == method_ && each.has_path(path_);
  });
  if (operation == operations.end())
    throw ServiceError(404, "not_found", fmt::format("there is nothing at {}", excerpt(path_, 100)));
  if (operation->path.ends_with('}')) request_.id = path_.substr(path_.rfind('/') + 1);
  PageFile file(page_, file_size_.value_or(0));
  if (file_size_) request_.file = file.as_input("");
  return service_.call(operation->name, request_, games_, stop);
}

std::optional<Reply> BrowserCall::run() {
  const Stop stop{.is_abandoned = [this] { return page_.is_stopped(); }};
  games_.published().forget_missing();
  try {
    if (!reply_) reply_ = begin(stop);
    for (std::string chunk; reply_->stream && !(chunk = reply_->stream(stop)).empty();) page_.write(chunk);
    return std::move(reply_);
  } catch (const NotFetched&) {
    return std::nullopt;
  } catch (const std::exception&) {
    return browser_reply_for(std::current_exception());
  }
}

Reply browser_reply_for(const std::exception_ptr& error) {
  const auto reply_for = [](const std::exception_ptr& thrown) {
    return Service::reply_for(thrown, false, [](const std::string& /*line*/) {});
  };
  try {
    std::rethrow_exception(error);
  } catch (const DamagedLibrary& damage) {
    return reply_for(std::make_exception_ptr(ServiceError(500, "damaged_library", damage.what())));
  } catch (const std::bad_alloc&) {
    return reply_for(std::make_exception_ptr(ServiceError(
        503, "out_of_memory", "the browser gives this page too little memory for so many games")));
  } catch (const std::exception&) {
    return reply_for(error);
  }
}

std::string browser_message_for(const std::exception_ptr& error) {
  return Json::parse(browser_reply_for(error).body)["message"];
}

}  // namespace dejaboard::engine
