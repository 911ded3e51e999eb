#include "base/decimal.hpp"

#include <gtest/gtest.h>

#include <string_view>
#include <tuple>

namespace dejaboard {
namespace {

TEST(Decimal, TakesTheNumberAndLeavesTheRest) {
  using Case = std::tuple<std::string_view, std::optional<double>, std::string_view>;
  for (auto [text, number, rest] : {Case{"12", 12, ""},
                                    {"-0.3 x", -0.3, " x"},
                                    {".5.5", 0.5, ".5"},
                                    {"5.", 5, ""},
                                    {"1.849E+03", 1849, ""},
                                    {"25e-1s", 2.5, "s"},
                                    {"1699999999123.0", 1699999999123, ""},
                                    {"0e999", 0, ""},
                                    {"3e", 3, "e"},
                                    {"1e999!", std::nullopt, "!"},
                                    {"-.", std::nullopt, "-."},
                                    {"", std::nullopt, ""}}) {
    SCOPED_TRACE(text);
    EXPECT_EQ(take_decimal(text), number);
    EXPECT_EQ(text, rest);
  }
  std::string_view text = "1e3";
  EXPECT_EQ(take_decimal(text, Exponent::not_allowed), 1);
  EXPECT_EQ(text, "e3");
}

}  // namespace
}  // namespace dejaboard
