#pragma once

#include <filesystem>

#include "tilebase/store/draft.hpp"

namespace tilebase {

/// A database whose pages or definitions are damaged, while a repair makes a sound one to take its
/// place. Every other client is kept out meanwhile, or what it committed would be lost.
class DamagedFile {
 public:
  /// Throws Locked while another client is using it. In WAL mode that is while one has it open.
  DamagedFile(const std::filesystem::path& path, const Stop& stop);

  /// It tolerates damage.
  [[nodiscard]] const sqlite::Connection& connection() const { return connection_; }

  /// Puts a finished file of the draft in its place, in one atomic step. Returns the name under
  /// which the damaged one is kept.
  [[nodiscard]] std::filesystem::path replace_with(const std::filesystem::path& file,
                                                   const Draft& draft) const;

 private:
  [[nodiscard]] std::filesystem::path overwrite_with(const std::filesystem::path& file,
                                                     const Draft& draft) const;
  void copy_bytes_to(const std::filesystem::path& file) const;

  Stop stop_;
  sqlite::Connection connection_;
  bool is_locked_ = false;
};

}  // namespace tilebase
