#include <fmt/core.h>

#include "notation/input_error.hpp"
#include "notation/text.hpp"
#include "search/kernel.hpp"
#include "system/environment.hpp"

namespace dejaboard {

const Kernel& default_kernel() {
  const std::vector<Kernel>& kernels = available_kernels();
  const std::string wanted = environment("DEJABOARD_KERNEL");
  if (kernels.empty())
    throw std::runtime_error("this processor has none of the vector instructions that searching needs");
  if (wanted.empty()) return kernels.front();
  std::string names;
  for (const Kernel& kernel : kernels) {
    if (to_lower(kernel.name) == to_lower(wanted)) return kernel;
    names.append(" ").append(kernel.name);
  }
  throw InputError(fmt::format("DEJABOARD_KERNEL is '{}', but this machine runs only{}", wanted, names));
}

}  // namespace dejaboard
