#pragma once

#include <filesystem>
#include <functional>

#include "tilebase/store/format.hpp"
#include "tilebase/store/sqlite.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// Fills an empty file with a database. It keeps no journal and does not sync: the file is of use
/// only after `finish`, and is thrown away otherwise. Throws sqlite::Failure.
class Writer {
 public:
  explicit Writer(const std::filesystem::path& path);

  /// `produce` gives all of the table's bytes to the sink.
  void add_table(const Board& goal, const std::function<void(const ByteSink&)>& produce,
                 const Progress& progress);

  /// Adds the index and the view, then copies in whatever tables, indexes, views and triggers a
  /// user has added to the old database, if there is one.
  void finish(const sqlite::Connection* old);

 private:
  void add_chunks(const Board& goal, std::size_t first, std::span<const std::uint8_t> bytes,
                  const Progress& progress);
  void add_rows(const Table& table);
  void copy_users_objects(const sqlite::Connection& old);
  void copy_rows(const sqlite::Connection& old, std::string_view table);

  sqlite::Connection connection_;
  std::int64_t tables_ = 0;
  bool has_boards_ = false;
};

}  // namespace tilebase
