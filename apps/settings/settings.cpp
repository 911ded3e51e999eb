#include "settings/settings.hpp"

#include <fmt/core.h>

#include <optional>
#include <string>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/program.hpp"
#include "platform/process.hpp"

namespace dejaboard {
namespace {

std::string setting(const char* name, const std::string& usual = "") {
  const std::string value(trim(environment(name)));
  return value.empty() ? usual : value;
}

template <typename Duration>
Duration time_setting(const char* name, Duration usual, int least) {
  const std::optional<int> number = parse_number(setting(name, std::to_string(usual.count())));
  if (!number || *number < least)
    throw InputError(fmt::format("{} must be a whole number of {} or more", name, least));
  return Duration(*number);
}

}  // namespace

std::filesystem::path default_library() {
  if (std::string named = environment("DEJABOARD_LIBRARY"); !named.empty()) return named;
  const std::filesystem::path data = environment("XDG_DATA_HOME");
  return (data.is_absolute() ? data : std::filesystem::path(environment("HOME")) / ".local/share") /
         "dejaboard";
}

std::filesystem::path temporary_directory() {
  std::error_code ignored;
  return std::filesystem::temp_directory_path(ignored);
}

SiteSettings site_settings() {
  const SiteSettings usual;
  return {.chess_com_url = setting("DEJABOARD_CHESSCOM_URL", usual.chess_com_url),
          .lichess_url = setting("DEJABOARD_LICHESS_URL", usual.lichess_url),
          .lichess_token = setting("LICHESS_TOKEN"),
          .contact = setting("DEJABOARD_CONTACT"),
          .patience = time_setting("DEJABOARD_TIMEOUT", usual.patience, 1),
          .first_pause = time_setting("DEJABOARD_RETRY_MS", usual.first_pause, 0),
          .use_proxy_variables = true,
          .contact_name = "DEJABOARD_CONTACT",
          .token_name = "LICHESS_TOKEN",
          .certificate_file = environment("SSL_CERT_FILE"),
          .certificate_directories = environment("SSL_CERT_DIR")};
}

void choose_instruction_set() {
  try {
    if (const std::string name = setting("DEJABOARD_KERNEL"); !name.empty()) use_instruction_set(name);
  } catch (const InputError& error) {
    throw InputError(fmt::format("DEJABOARD_KERNEL: {}", error.what()));
  }
}

}  // namespace dejaboard
