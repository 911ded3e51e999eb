#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "native/calls.hpp"

namespace dejaboard::python {

/// A Python object that the engine may keep, use and drop on any thread, without the GIL.
class Held {
 public:
  explicit Held(nb::object object)
      : object_(new nb::object(std::move(object)), [](const nb::object* held) {
          const nb::gil_scoped_acquire acquired;
          delete held;
        }) {}

  const nb::object& operator*() const { return *object_; }

  /// Calls `work` with the object and the GIL. A Python `Exception` comes out as one of the engine's errors.
  template <typename Work>
  auto use(const Work& work) const {
    const Callback callback;
    try {
      return work(*object_);
    } catch (const nb::python_error& raised) {
      if (!raised.matches(PyExc_Exception)) throw;
      const nb::object errors = nb::module_::import_("dejaboard.errors");
      const std::string message = nb::str(raised.value()).c_str();
      if (raised.matches(errors.attr("InputError"))) throw InputError(message);
      if (raised.matches(errors.attr("DamagedLibrary"))) throw DamagedLibrary(message);
      throw LibraryError(message);
    }
  }

 private:
  std::shared_ptr<const nb::object> object_;
};

inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

}  // namespace dejaboard::python
