#include "tilebase/store/writer.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/store/rows.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

std::string quoted_name(std::string_view name) {
  return fmt::format("\"{}\"", replaced(name, "\"", "\"\""));
}

/// Damage to our own row of the schema may spoil its name or its statement, so either will do.
bool is_users_object(std::string_view name, std::string_view sql,
                     std::span<const SchemaObject> ours) {
  const auto matches = [&](const SchemaObject& object) {
    return object.name == name || object.sql == sql;
  };
  return sql.starts_with("CREATE ") && std::ranges::none_of(ours, matches);
}

}  // namespace

Writer::Writer(const std::filesystem::path& path)
    : connection_(path, sqlite::Connection::Access::write) {
  connection_.execute(fmt::format("PRAGMA page_size = {}", page_bytes));
  connection_.execute("PRAGMA journal_mode = OFF");
  connection_.execute("PRAGMA synchronous = OFF");
  connection_.execute("PRAGMA temp_store = MEMORY");
  connection_.execute("BEGIN");
  connection_.execute(fmt::format("PRAGMA application_id = {}", application_id));
  connection_.execute(fmt::format("PRAGMA user_version = {}", format_version));
  for (const SchemaObject& object : schema_objects()) {
    if (object.is_table()) {
      connection_.execute(object.sql);
    }
  }
}

void Writer::add_table(const Board& goal, const std::function<void(const ByteSink&)>& produce,
                       const Progress& progress) {
  const std::string size = to_string(goal.shape());
  const std::string text = to_string(goal);
  auto insert = connection_.prepare("INSERT INTO tables VALUES (?, ?, ?)");
  insert.bind(0, ++tables_);
  insert.bind(1, size);
  insert.bind(2, text);
  insert.run();

  std::optional<Buffer> for_rows;
  if (goal.shape() == eight_puzzle) {
    for_rows.emplace(stored_bytes(eight_puzzle));
  }
  std::size_t written = 0;
  produce([&](std::span<const std::uint8_t> piece) {
    add_chunks(goal, written / chunk_bytes, piece, progress);
    if (for_rows) {
      std::ranges::copy(piece, for_rows->as().subspan(written).begin());
    }
    written += piece.size();
  });
  if (for_rows) {
    add_rows(Table(goal, TableBytes(std::move(*for_rows))));
  }
}

void Writer::add_rows(const Table& table) {
  if (!std::exchange(has_boards_, true)) {
    write_boards(connection_);
  }
  write_answers(connection_, TableId{tables_}, table);
}

void Writer::add_chunks(const Board& goal, std::size_t first, std::span<const std::uint8_t> bytes,
                        const Progress& progress) {
  constexpr std::size_t chunks_per_report = 256;
  const std::string text = to_string(goal);
  const std::size_t count = chunk_count(stored_bytes(goal.shape()));
  auto insert = connection_.prepare("INSERT INTO chunks VALUES (?, ?, ?, ?)");
  insert.bind(0, text);
  for (std::size_t number = first; number < first + chunk_count(bytes.size()); ++number) {
    if (number % chunks_per_report == 0) {
      progress(static_cast<double>(number) / static_cast<double>(count));
    }
    const auto chunk = chunk_of(bytes, number - first);
    insert.bind(1, static_cast<std::int64_t>(number));
    insert.bind(2, chunk_checksum(text, number, chunk));
    insert.bind(3, chunk);
    insert.run();
  }
}

void Writer::finish(const sqlite::Connection* old) {
  for (const SchemaObject& object : schema_objects()) {
    if (!object.is_table()) {
      connection_.execute(object.sql);
    }
  }
  if (old != nullptr) {
    copy_users_objects(*old);
  }
  connection_.execute("COMMIT");
}

void Writer::copy_users_objects(const sqlite::Connection& old) {
  connection_.limit_work(old.file_bytes() + connection_.file_bytes());
  const auto ours = schema_objects();
  auto select = old.prepare(
      "SELECT name, type, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite\\_%' ESCAPE '\\' "
      "ORDER BY type != 'table', rowid");
  while (select.step()) {
    const std::string_view name = select.text(0).value_or("");
    const std::string_view type = select.text(1).value_or("");
    const std::string_view sql = select.text(2).value_or("");
    if (!is_users_object(name, sql, ours)) {
      continue;
    }
    try {
      connection_.execute(sql);
      if (type == "table") {
        copy_rows(old, name);
      }
    } catch (const sqlite::Failure& failure) {
      throw sqlite::Failure(
          failure.code(),
          fmt::format("your own {} {} cannot be copied ({}); drop it, or build in another file",
                      printable(type), echo(name), failure.what()));
    }
  }
}

void Writer::copy_rows(const sqlite::Connection& old, std::string_view table) {
  auto select = old.prepare("SELECT * FROM " + quoted_name(table));
  const std::vector<char> marks(select.column_count(), '?');
  auto insert = connection_.prepare(
      fmt::format("INSERT INTO {} VALUES ({})", quoted_name(table), fmt::join(marks, ",")));
  while (select.step()) {
    for (int column = 0; column < select.column_count(); ++column) {
      insert.bind_column(column, select, column);
    }
    insert.run();
  }
}

}  // namespace tilebase
