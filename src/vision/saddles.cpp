#include "vision/saddles.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/newer_processors.hpp"

namespace dejaboard::engine {
namespace {

constexpr int ring_radius = 3;
/// The response of a clean corner is nearly four times the difference between its squares.
constexpr int faintest_saddle = 14;

/// Sixteen bits hold every sum, and let the compiler work on many pixels at once.
using Sum = std::int16_t;
constexpr Sum narrow(int value) { return static_cast<Sum>(value); }
constexpr Sum magnitude(Sum value) { return std::max(value, narrow(-value)); }

/// What a ring of sixteen pixels around one pixel looks like.
struct Ring {
  /// How much of it is a wave that goes round twice, as a cosine and a sine.
  Sum cosine;
  Sum sine;
  /// How far it is from a corner: opposite pixels differ beside an edge, and the middle stands out on a line.
  Sum doubt;

  Ring(const std::uint8_t* pixel, std::ptrdiff_t width) {
    Sum lopsided = 0;
    const auto pair = [&](std::ptrdiff_t right, std::ptrdiff_t down) {
      const Sum one = pixel[down * width + right];
      const Sum other = pixel[-down * width - right];
      lopsided = narrow(lopsided + magnitude(narrow(one - other)));
      return narrow(one + other);
    };
    const std::array sums{pair(3, 0), pair(3, 1),  pair(2, 2),  pair(1, 3),
                          pair(0, 3), pair(-1, 3), pair(-2, 2), pair(-3, 1)};
    const auto three_quarters = [](int value) { return narrow(narrow(3 * value) >> 2); };
    cosine = narrow(sums[0] - sums[4] + three_quarters(sums[1] - sums[3] - sums[5] + sums[7]));
    sine = narrow(sums[2] - sums[6] + three_quarters(sums[1] + sums[3] - sums[5] - sums[7]));
    const Sum all = narrow(sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7]);
    doubt = narrow(three_quarters(lopsided) + (magnitude(narrow(all - 16 * *pixel)) >> 3));
  }

  Sum response() const {
    const Sum larger = std::max(magnitude(cosine), magnitude(sine));
    const Sum smaller = std::min(magnitude(cosine), magnitude(sine));
    // Close to the length of (cosine, sine).
    return narrow(larger + (narrow(3 * smaller) >> 3) - doubt);
  }
};

DEJABOARD_ALSO_FOR_NEWER_PROCESSORS void respond_along_row(const std::uint8_t* __restrict row,
                                                           std::ptrdiff_t width, Sum* __restrict out) {
  for (std::ptrdiff_t x = ring_radius; x < width - ring_radius; ++x) out[x] = Ring(row + x, width).response();
}

/// Of equal responses, the first in reading order is the peak.
bool is_peak(const Sum* response, std::ptrdiff_t width) {
  for (std::ptrdiff_t down = -2; down <= 2; ++down) {
    for (std::ptrdiff_t right = -2; right <= 2; ++right) {
      const std::ptrdiff_t offset = down * width + right;
      if (response[offset] > *response || (offset < 0 && response[offset] == *response)) return false;
    }
  }
  return true;
}

/// How far the top of a peak lies from its pixel, if its sides are straight and equally steep.
double offset_of_peak(const Sum* response, std::ptrdiff_t step) {
  const int drop = *response - std::min(response[-step], response[step]);
  return drop == 0 ? 0 : (response[step] - response[-step]) / (2.0 * drop);
}

}  // namespace

std::vector<Saddle> find_saddles(const GreyImage& smooth, const Stop& stop) {
  const std::ptrdiff_t width = smooth.width;
  std::vector<Sum> responses(smooth.pixels.size());
  for (int y = ring_radius; y < smooth.height - ring_radius; ++y)
    respond_along_row(smooth.row(y), width, responses.data() + y * width);
  stop.check();

  std::vector<Saddle> saddles;
  for (int y = ring_radius; y < smooth.height - ring_radius; ++y) {
    for (int x = ring_radius; x < smooth.width - ring_radius; ++x) {
      const Sum* response = responses.data() + y * width + x;
      if (*response < faintest_saddle || !is_peak(response, width)) continue;
      const Ring ring(smooth.row(y) + x, width);
      const Point phase{static_cast<double>(ring.cosine), static_cast<double>(ring.sine)};
      saddles.push_back({{x + 0.5 + offset_of_peak(response, 1), y + 0.5 + offset_of_peak(response, width)},
                         phase * (1 / phase.length()),
                         static_cast<float>(*response)});
    }
  }
  return saddles;
}

}  // namespace dejaboard::engine
