#include "tilebase/store/old_database.hpp"

#include <algorithm>
#include <fstream>

#include "tilebase/error.hpp"
#include "tilebase/puzzle/goal.hpp"

namespace tilebase {
namespace {

using Fault = DatabaseError::Fault;

/// A goal of each size that has a table.
std::vector<Board> one_goal_of_each_size() {
  std::vector<Board> goals;
  for (int rows = 2; rows <= max_cells; ++rows) {
    for (int columns = 2; rows * columns <= max_cells; ++columns) {
      if (has_table({rows, columns})) {
        goals.push_back(blank_last({rows, columns}));
      }
    }
  }
  return goals;
}

}  // namespace

OldDatabase::OldDatabase(const std::filesystem::path& path, bool salvage) {
  try {
    database_ = Database::open(path);
    for (const StoredTable& table : database_->tables()) {
      goals_.push_back(table.goal);
    }
  } catch (const DatabaseError& error) {
    if (error.fault() == Fault::missing || error.fault() == Fault::empty) {
      return;
    }
    if (error.fault() != Fault::damaged || !salvage) {
      throw;
    }
  }
  connect(path);
  if (salvage && connection_) {
    // A goal is written in four b-trees, and any one of them is enough to compute its table again.
    salvage_goals(*connection_, "SELECT goal FROM tables NOT INDEXED");
    salvage_goals(*connection_, "SELECT goal FROM tables ORDER BY goal");
    salvage_goals(*connection_, "SELECT DISTINCT goal FROM chunks ORDER BY goal");
    if (!database_) {
      salvage_goals(*connection_, "SELECT goal FROM chunks NOT INDEXED WHERE number = 0");
    }
  }
  if (goals_.empty() && !database_) {
    scan_for_goals(path);
  }
}

void OldDatabase::connect(const std::filesystem::path& path) {
  try {
    connection_ = open_untrusted(path);
    connection_->tolerate_damage();
    for (auto schema = connection_->prepare("SELECT * FROM sqlite_schema"); schema.step();) {
    }
  } catch (const sqlite::Failure&) {
    connection_.reset();
  }
}

void OldDatabase::salvage_goals(const sqlite::Connection& connection, std::string_view query) {
  try {
    for (auto select = connection.prepare(query); goals_.size() < max_tables && select.step();) {
      keep_goal(select.text(0));
    }
  } catch (const sqlite::Failure&) {
    return;  // The goals before the damage are kept.
  }
}

/// Damage to the first page hides every row from SQLite. But a row of `tables` lies in the file as
/// its size and then its goal, and never across two pages.
void OldDatabase::scan_for_goals(const std::filesystem::path& path) {
  constexpr std::size_t largest_page = 65'536;
  const std::vector<Board> samples = one_goal_of_each_size();
  std::ifstream file(path, std::ios::binary);
  for (std::string pages(largest_page, '\0'); file && goals_.size() < max_tables;) {
    file.read(pages.data(), std::ssize(pages));
    const std::string_view bytes(pages.data(), file.gcount());
    for (const Board& sample : samples) {
      const std::string size = to_string(sample.shape());
      const std::size_t length = to_string(sample).size();
      for (auto at = bytes.find(size); at != std::string::npos; at = bytes.find(size, at + 1)) {
        keep_goal(bytes.substr(at + size.size(), length));
      }
    }
  }
}

void OldDatabase::keep_goal(std::optional<std::string_view> text) {
  const auto goal = stored_goal(text);
  if (goal && goals_.size() < max_tables && std::ranges::count(goals_, *goal) == 0) {
    goals_.push_back(*goal);
  }
}

std::optional<Buffer> OldDatabase::intact_bytes(const Board& goal) const {
  try {
    if (!database_) {
      return std::nullopt;
    }
    const TableBytes stored = database_->bytes(goal);
    Buffer copy(stored.whole().size());
    std::ranges::copy(stored.whole().as(), copy.as().begin());
    return copy;
  } catch (const DatabaseError&) {
    return std::nullopt;
  }
}

}  // namespace tilebase
