#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tilebase/os/descriptor.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

/// An OutputError says that standard output or a file cannot, or must not, be written.
class OutputError : public Error {
 public:
  using Error::Error;
};

/// A ClosedPipe is thrown when whoever was reading standard output has gone.
struct ClosedPipe : std::exception {};

/// Returns the buffer of standard output. Only one thread at a time may append to it.
std::string& out();

/// These two write the buffer to standard output. They throw OutputError or ClosedPipe.
void flush();
inline constexpr std::size_t full_buffer = 1U << 16U;
inline void flush_if_full() {
  if (out().size() >= full_buffer) {
    flush();
  }
}

/// While this is set, `flush` prints nothing.
inline bool is_output_held = false;

/// An OutputStream writes a file a piece at a time, or appends to standard output if the path is
/// "-". Both calls throw OutputError.
class OutputStream {
 public:
  explicit OutputStream(std::filesystem::path path);

  void write(std::string_view content) const;

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

/// Writes the file, or appends to standard output if the path is "-". Throws OutputError.
inline void write_file(const std::filesystem::path& path, std::string_view content) {
  OutputStream(path).write(content);
}

/// Tells whether the descriptor is open on this regular file, under any of its names.
bool is_open_as(const std::filesystem::path& path, int descriptor);

/// Throws OutputError if standard output would be added to this file. The message calls it `role`.
void refuse_output_into(const std::filesystem::path& path, std::string_view role);

/// Makes the first word green or red, if standard output is a terminal that takes colour.
std::string with_verdict_colour(std::string text, bool good);

}  // namespace tilebase::cli
