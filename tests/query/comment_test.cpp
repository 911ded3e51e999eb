#include "base/unicode.hpp"
#include "query/comment_query.hpp"
#include "query/spec/compile.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

bool comment_fits(const char* words, const char* comment) { return CommentQuery(words).fits(fold(comment)); }

TEST(CommentQuery, FindsWholeWordsWithTheirEndings) {
  for (const char* comment : {"A PIN.", "pins", "the pinned knight", "pinning"})
    EXPECT_TRUE(comment_fits("pin", comment)) << comment;
  for (const char* comment : {"keeping", "pink", "spin", "pining", "pines", "pi"})
    EXPECT_FALSE(comment_fits("pin", comment)) << comment;
  EXPECT_TRUE(comment_fits("mate", "and is mated"));
  EXPECT_TRUE(comment_fits("mate", "a mating plan"));
  EXPECT_TRUE(comment_fits("try", "White tries again"));
  EXPECT_TRUE(comment_fits("open", "the opening"));
  EXPECT_TRUE(comment_fits("push", "pushes"));
  EXPECT_FALSE(comment_fits("mate", "a mat"));
  EXPECT_FALSE(comment_fits("mate", "wins material"));
  EXPECT_TRUE(comment_fits("mate*", "wins material"));
  EXPECT_TRUE(comment_fits("*mate", "stalemate"));
  EXPECT_TRUE(comment_fits("*", "anything"));
}

TEST(CommentQuery, NeedsEveryWordAndKeepsQuotedOnesTogether) {
  EXPECT_TRUE(comment_fits("move, quiet", "A quiet little move"));
  EXPECT_FALSE(comment_fits("quiet sacrifice", "A quiet little move"));
  EXPECT_FALSE(comment_fits("\"quiet move\"", "A quiet little move"));
  EXPECT_TRUE(comment_fits("“little move”", "A quiet little\nmove"));
}

TEST(CommentQuery, IgnoresCaseAccentsAndTheKindOfApostrophe) {
  EXPECT_TRUE(comment_fits("reti's", "Réti’s idea"));
  EXPECT_TRUE(comment_fits("ЖЕРТВ", "Красивая жертва"));
  EXPECT_THAT(error_of([] { CommentQuery(" \"\" "); }), HasSubstr("give a word"));
}

TEST(Clocks, AreComparedWithTenthsAndMinutes) {
  const auto condition_of = [](const char* condition) {
    return parse_query("", {{"where", {condition}}}).position;
  };
  EXPECT_EQ(condition_of("clock(white) < 1:30"), condition_of("clock(white) < 90"));
  EXPECT_EQ(condition_of("clock(white) + 0.5 < 2.5"), condition_of("clock(white) < 2"));
  EXPECT_NE(condition_of("clock(white) < 2.5"), condition_of("clock(white) < 2"));
}

TEST(Clocks, GoOnlyWithSecondsAndOtherClocks) {
  const auto fault_of = [](const char* condition) {
    return error_of([&] { parse_query("", {{"where", {condition}}}); });
  };
  EXPECT_THAT(fault_of("clock(white) < count(P)"), HasSubstr("▸count(P)': a time goes only with seconds"));
  EXPECT_THAT(fault_of("1.5 < 2"), HasSubstr("go only with a clock"));
  EXPECT_THAT(fault_of("clock(white)"), HasSubstr("a number must be compared"));
  EXPECT_THAT(fault_of("clock(mine) < 5"), HasSubstr("white or black"));
  EXPECT_THAT(fault_of("count(clock(white)) < 5"), HasSubstr("a set of squares should stand here"));
}

}  // namespace
}  // namespace dejaboard::engine
