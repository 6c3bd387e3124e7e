#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace tilebase {

/// The base of all that the library throws. `what()` is a sentence for the user.
/// An unsolvable board and a search that reached its limit are results, not errors.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Text that is not a board, a move or a size, or a request that the board's size cannot support.
class InputError : public Error {
 public:
  using Error::Error;
};

/// Work that its Stop ended, where the result has no way to say so. See <tilebase/stop.hpp>.
class Stopped : public Error {
 public:
  using Error::Error;
};

/// A database that cannot be used. The message names the file and what to do about it.
class DatabaseError : public Error {
 public:
  enum class Fault : std::uint8_t {
    missing,
    unreadable,
    empty,
    foreign,
    too_new,
    damaged,
    unwritable
  };

  DatabaseError(Fault fault, const std::string& message) : Error(message), fault_(fault) {}

  [[nodiscard]] Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace tilebase
