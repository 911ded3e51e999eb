#include "search/serialization.hpp"

#include <gmock/gmock.h>

#include <string>

#include "dejaboard/build_hash.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

TEST(Serialization, BytesFromAnotherBuildAreRejectedWithBothBuildsNamed) {
  std::string bytes = serialize_checked("number", 7);
  EXPECT_EQ(deserialize_checked<int>("number", bytes), 7);

  const std::string own = build_hash();
  const std::string other = "0123456789abcdef";
  ASSERT_THAT(own, testing::MatchesRegex("[0-9a-f]{16}"));
  bytes.replace(bytes.find(own), own.size(), other);
  EXPECT_THAT(error_of([&] { deserialize_checked<int>("number", bytes); }),
              testing::ContainsRegex("comes from Dejaboard .*" + other + ", but this is Dejaboard .*" + own));
}

}  // namespace
}  // namespace dejaboard::engine
