#include "base/decimal.hpp"

#include <cmath>
#include <cstddef>

#include "base/text.hpp"

namespace dejaboard {
namespace {

std::string_view take_digit_run(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

double with_digits_appended(double number, std::string_view digits) {
  for (const char digit : digits) number = number * 10 + (digit - '0');
  return number;
}

/// Removes `e3` or `E-03` and returns its power of ten. Returns 0, and removes nothing, for any other text.
double take_exponent(std::string_view& text) {
  std::string_view rest = text;
  if (!consume(rest, "e") && !consume(rest, "E")) return 0;
  const bool is_negative = consume(rest, "-");
  if (!is_negative) consume(rest, "+");
  const std::string_view digits = take_digit_run(rest);
  if (digits.empty()) return 0;
  text = rest;
  return with_digits_appended(0, digits) * (is_negative ? -1 : 1);
}

}  // namespace

std::optional<double> take_decimal(std::string_view& text, Exponent exponent) {
  std::string_view rest = text;
  const bool is_negative = consume(rest, "-");
  const std::string_view whole = take_digit_run(rest);
  std::string_view fraction = consume(rest, ".") ? take_digit_run(rest) : std::string_view();
  if (whole.empty() && fraction.empty()) return std::nullopt;
  while (fraction.ends_with('0')) fraction.remove_suffix(1);

  const double digits = with_digits_appended(with_digits_appended(0, whole), fraction);
  const double power =
      (exponent == Exponent::allowed ? take_exponent(rest) : 0) - static_cast<double>(fraction.size());
  text = rest;
  if (digits == 0) return 0;
  // Negative powers of ten are not exact in binary, so divide by the positive one.
  const double value = power < 0 ? digits / std::pow(10.0, -power) : digits * std::pow(10.0, power);
  if (!std::isfinite(value) || value == 0) return std::nullopt;
  return is_negative ? -value : value;
}

}  // namespace dejaboard
