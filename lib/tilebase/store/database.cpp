#include "tilebase/store/database.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tilebase/store/faults.hpp"
#include "tilebase/store/rows.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

using Fault = DatabaseError::Fault;

DatabaseError read_error(const std::filesystem::path& path, const sqlite::Failure& failure) {
  return database_error(failure.is_access() ? Fault::unreadable : Fault::damaged, path,
                        failure.what());
}

std::optional<std::int64_t> count_rows(const sqlite::Connection& connection,
                                       std::string_view table) {
  auto count = connection.prepare(fmt::format("SELECT count(*) FROM {}", table));
  count.step();
  return count.integer(0);
}

}  // namespace

class Database::Chunks : public ChunkSource {
 public:
  Chunks(std::shared_ptr<const Database> database, const Board& goal)
      : database_(std::move(database)), goal_(to_string(goal)) {}

  void read(std::size_t number, std::span<std::uint8_t> chunk) const override {
    database_->read_chunk(goal_, number, chunk);
  }

  [[noreturn]] void report_damage(std::string_view cause) const override {
    database_->report_damage(fmt::format("in the table for {}, {}", goal_, cause));
  }

 private:
  std::shared_ptr<const Database> database_;
  std::string goal_;
};

sqlite::Connection open_untrusted(const std::filesystem::path& path) {
  sqlite::Connection connection(path, sqlite::Connection::Access::read);
  connection.limit_work(connection.file_bytes());
  return connection;
}

std::optional<Board> stored_goal(std::optional<std::string_view> text) {
  constexpr std::size_t longest = 40;
  if (!text || text->size() > longest) {
    return std::nullopt;
  }
  try {
    const Board goal = Board::parse(*text);
    return to_string(goal) == text && has_table(goal.shape()) ? std::optional(goal) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::shared_ptr<const Database> Database::open(const std::filesystem::path& path) {
  require_our_header(path);
  try {
    return std::shared_ptr<const Database>(new Database(path));
  } catch (const sqlite::Failure& failure) {
    throw read_error(path, failure);
  }
}

Database::Database(std::filesystem::path path)
    : path_(std::move(path)), connection_(open_untrusted(path_)) {
  // Each chunk is read once, so a cache of more than the index's pages would only cost memory.
  connection_.execute("PRAGMA cache_size = 5");
  check_schema();
  read_catalog();
}

template <typename Action>
void Database::guarded(Action action) const {
  const std::scoped_lock lock(mutex_);
  try {
    action();
  } catch (const sqlite::Failure& failure) {
    throw read_error(path_, failure);
  }
}

void Database::check_schema() const {
  auto select = connection_.prepare("SELECT sql FROM sqlite_schema WHERE name = ?");
  for (const SchemaObject& object : schema_objects()) {
    select.bind(0, object.name);
    if (!select.step() || select.text(0) != object.sql) {
      report_damage(
          fmt::format("the definition of `{}` is missing or has been changed", object.name));
    }
    select.reset();
  }
}

void Database::read_catalog() {
  auto select = connection_.prepare("SELECT id, size, goal FROM tables ORDER BY id");
  while (select.step()) {
    const auto id = select.integer(0).value_or(0);
    const auto goal = stored_goal(select.text(2));
    if (!goal || select.text(1) != to_string(goal->shape()) || id < 1 ||
        std::cmp_greater(id, max_tables) || tables_.size() == max_tables) {
      report_damage(fmt::format("row {} of `tables` is not a size and a goal", id));
    }
    tables_.push_back({.id = TableId{id}, .goal = *goal});
  }
}

TableBytes Database::bytes(const Board& goal) const {
  return {stored_bytes(goal.shape()), std::make_unique<Chunks>(shared_from_this(), goal)};
}

void Database::read_chunk(const std::string& goal, std::size_t number,
                          std::span<std::uint8_t> chunk) const {
  guarded([&] {
    if (!select_chunk_) {
      select_chunk_ =
          connection_.prepare("SELECT checksum, data FROM chunks WHERE goal = ? AND number = ?");
    }
    sqlite::Statement& select = *select_chunk_;
    select.reset();
    select.bind(0, goal);
    select.bind(1, static_cast<std::int64_t>(number));
    if (!select.step()) {
      report_damage(fmt::format("chunk {} of the table for {} is missing", number, goal));
    }
    const auto data = select.blob(1);
    if (data.size() != chunk.size() || select.integer(0) != chunk_checksum(goal, number, data)) {
      report_damage(fmt::format("chunk {} of the table for {} fails its checksum", number, goal));
    }
    std::ranges::copy(data, chunk.begin());
    select.reset();  // Gives up the read lock.
  });
}

void Database::check_shared_parts() const {
  std::size_t chunks = 0;
  std::size_t answers = 0;
  for (const StoredTable& table : tables_) {
    chunks += chunk_count(stored_bytes(table.goal.shape()));
    answers += table.goal.shape() == eight_puzzle ? solvable_count(eight_puzzle) : 0;
  }
  guarded([&] {
    auto check = connection_.prepare("PRAGMA integrity_check(1)");
    if (!check.step() || check.text(0) != "ok") {
      report_damage("SQLite's integrity check says " + echo(check.text(0).value_or(""), 100));
    }
    if (count_rows(connection_, "chunks") != static_cast<std::int64_t>(chunks) ||
        count_rows(connection_, "answers") != static_cast<std::int64_t>(answers)) {
      report_damage("it has more or fewer rows than its tables should");
    }
    if (const auto fault = answers > 0 ? find_wrong_board(connection_) : std::nullopt) {
      report_damage(*fault);
    }
  });
}

void Database::check_rows(TableId id, const Table& table) const {
  static_cast<void>(table.bytes().whole());  // Reading a chunk takes the lock too.
  guarded([&] {
    if (const auto fault = find_wrong_answer(connection_, id, table)) {
      report_damage(*fault);
    }
  });
}

void Database::report_damage(std::string_view cause) const {
  throw database_error(Fault::damaged, path_, cause);
}

}  // namespace tilebase
