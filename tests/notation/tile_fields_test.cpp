#include "notation/diagram.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

TEST(TileFields, AFaultyTextIsBlamedOnTheFieldAtFault) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"K7/8/8/K7/q/fc15", "a LEON has 7 fields separated by '/', but this has 6: the fill is missing"},
           {"K7/8/8/K7/q/r", "it ends before the qr field"},
           {"K7/8/8/K7/G/-1", "the centre field is missing"},
           {"K7/8/K7/q/r/-1", "one of the four edges is missing"},
           {"K7/8/8/K7/q/r/-1/", "an extra '/' follows the qr field"},
           {"/K7/8/8/K7/q/r/-1", "an extra '/' before the top row"},
           {"K7/8//8/K7/q/r/-1", "an extra '/' before the bottom row"},
           {"K/7/8/8/K7/q/r/-1", "an extra '/' within the top row"},
           {"K7/88/K7/q/r/-1", "a '/' is missing between the right column and the bottom row"},
           {"K7/87/K7/q/r/-1", "'87' stands where the right column should"},
           {"K7/8/8/K7/q/red/fc15", "the fill 'red' should be"},
           {"K7/8/8/8/8/8/8/8/G",
            "a LEFEN has 10 fields separated by '/', but this has 9: it ends before the qr field"},
           {"K7/8/8/8/8/8/8/8/fc15", "the fill is missing"},
           {"K7/8/8/8/8/8/8/8/rfc15",
            "a LEFEN has 10 fields separated by '/', but this has 9: a '/' is missing between the fill and "
            "the qr field"},
           {"K7/8/8/8/8/8/8/8/G-1", "a '/' is missing between the fill and the qr field"},
           {"K7/8/8/8/8/8/8/8/gffff", "a '/' is missing between the fill and the qr field"},
           {"K7/8/8/8/8/8/8/8r/fc15", "a '/' is missing between rank 1 and the fill"},
           {"K7/8/88/8/8/8/8/r/fc15", "a '/' is missing between rank 6 and rank 5"},
           {"K7/8/8/K7/q/r-1", "a '/' is missing between the fill and the qr field"},
           {"K7/8/8/K7/qr/-1", "a '/' is missing between the centre field and the fill"},
           {"K7/8/8/8/8/8/8/8/r7", "a board has 8 ranks separated by '/', but this has 9"},
           {"K7/8/8/8/8/8/8/G/-1", "one of the eight ranks is missing"},
           {"K7/8/8/8/8/8/8/8//G/-1", "an extra '/' before the fill"},
           {"K7/8/8/8/8/8/8/8/blue/fc15", "the fill 'blue' should be"},
           {"K7/8/8/8/8/8/8", "a board has 8 ranks separated by '/', but this has 7"},
           {"K7/8/8/8/8/8/8/8/8 w", "a board has 8 ranks separated by '/', but this has 9"},
           {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNO", "rank 1 (RNBQKBNO): 'O' is neither"},
       }) {
    EXPECT_THAT(error_of([text = text] { parse_diagram(text, false); }), HasSubstr(cause)) << text;
  }
}

}  // namespace
}  // namespace dejaboard::engine
