#include "notation/pgn/backup_mark.hpp"

#include <fmt/core.h>

#include <charconv>
#include <system_error>

#include "base/text.hpp"

namespace dejaboard::engine {

std::string with_backup_mark(std::string pgn, BackupMark mark) {
  pgn.insert(pgn.find("\n\n") + 1, fmt::format("[{} \"{:016x} {} {:08x}\"]\n", backup_tag, mark.game.value,
                                               mark.edition, mark.backup));
  return pgn;
}

std::optional<BackupMark> backup_mark_in(std::string_view record) {
  // Every imported record is searched, and that is quickest from the name's rarest letter.
  constexpr std::string_view ending = backup_tag.substr(backup_tag.find('j'));
  const std::size_t at = record.find(ending);
  if (at == std::string_view::npos || !record.substr(0, at + ending.size()).ends_with(backup_tag))
    return std::nullopt;
  record.remove_prefix(at + ending.size());
  const auto read = [&](auto& number, int base) {
    if (!consume(record, " ")) return false;
    consume(record, "\"");
    const auto [end, error] = std::from_chars(record.data(), record.data() + record.size(), number, base);
    record.remove_prefix(static_cast<std::size_t>(end - record.data()));
    return error == std::errc();
  };
  BackupMark mark;
  if (!read(mark.game.value, 16) || !read(mark.edition, 10) || !read(mark.backup, 16)) return std::nullopt;
  return mark;
}

}  // namespace dejaboard::engine
