#include "tilebase/store/salvage.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/format.h>

#include "tilebase/puzzle/goal.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/inspection.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// Returns false if damage ended `action`. A failure of the disk is thrown on, since giving up on
/// users' objects is no answer to that.
template <typename Action>
bool survives_damage(Action action) {
  try {
    action();
    return true;
  } catch (const sqlite::Failure& failure) {
    if (!failure.is_in_content()) {
      throw;
    }
    return false;
  }
}

void keep_goal(std::optional<std::string_view> text, std::vector<Board>& goals) {
  const auto goal = stored_goal(text);
  if (goal && goals.size() < max_tables && std::ranges::count(goals, *goal) == 0) {
    goals.push_back(*goal);
  }
}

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

/// Damage to the first page hides every row from SQLite. But a row of `tables` lies in the file as
/// its size and then its goal, and never across two pages.
std::vector<Board> scan_for_goals(const sqlite::Connection& damaged, const Stop& stop) {
  constexpr std::size_t largest_page = 65'536;
  const std::vector<Board> samples = one_goal_of_each_size();
  std::vector<Board> goals;
  std::string pages(largest_page, '\0');
  bool goes_on = true;
  for (std::uint64_t offset = 0; goes_on; offset += pages.size()) {
    stop.throw_if_due();
    goes_on = damaged.read_file(offset, pages);
    for (const Board& sample : samples) {
      const std::string size = to_string(sample.shape());
      const std::size_t length = to_string(sample).size();
      for (auto at = pages.find(size); at != std::string::npos; at = pages.find(size, at + 1)) {
        keep_goal(std::string_view(pages).substr(at + size.size(), length), goals);
      }
    }
  }
  return goals;
}

bool is_on_our_table(const Definition& definition) {
  return std::ranges::count(schema_objects(), lowercase(definition.table), &SchemaObject::name) > 0;
}

/// Opens a copy that may say that it is in WAL mode, which without locks works only in this way.
sqlite::Connection open_copy(const std::filesystem::path& file, const Stop& stop) {
  sqlite::Connection copy(file, sqlite::Locking::own_file, stop);
  copy.execute("PRAGMA locking_mode = EXCLUSIVE");
  return copy;
}

/// Deletes definitions and leaves their pages where they are, so that no damaged page is read.
void forget(const sqlite::Connection& copy,
            const std::function<bool(const Definition&)>& is_unwanted) {
  copy.tolerate_damage();
  for (const Definition& definition : read_definitions(copy)) {
    if (is_unwanted(definition)) {
      copy.execute(fmt::format("DELETE FROM sqlite_schema WHERE rowid = {}", definition.row));
    }
  }
}

/// Leaves the copy with the users' tables and views whose pages are sound, and what is on them.
void keep_readable(const sqlite::Connection& copy) {
  copy.tolerate_damage();
  std::set<std::string> kept;
  for (const Definition& each : read_definitions(copy)) {
    const bool is_readable =
        each.type == "view" || (each.type == "table" && has_sound_pages(copy, each.name));
    if (each.is_users() && is_readable) {
      kept.insert(lowercase(each.name));
    }
  }
  forget(copy, [&](const Definition& each) { return !kept.contains(lowercase(each.table)); });
}

/// Returns false if SQLite can parse every definition.
bool forget_one_unparsed(const sqlite::Connection& copy) {
  const auto name = load_schema(copy);
  if (name) {
    forget(copy, [&](const Definition& each) { return each.name == name || each.table == name; });
  }
  return name.has_value();
}

}  // namespace

std::vector<Board> salvage_goals(const sqlite::Connection& damaged, const Stop& stop) {
  std::vector<Board> goals;
  // A goal is written in four b-trees, and any one of them is enough.
  for (const char* query :
       {"SELECT goal FROM tables NOT INDEXED", "SELECT goal FROM tables ORDER BY goal",
        "SELECT DISTINCT goal FROM chunks ORDER BY goal",
        "SELECT goal FROM chunks NOT INDEXED WHERE number = 0"}) {
    survives_damage([&] {
      for (auto select = damaged.prepare(query); goals.size() < max_tables && select.step();) {
        keep_goal(select.text(0), goals);
      }
    });
  }
  return goals.empty() ? scan_for_goals(damaged, stop) : goals;
}

UsersObjects::UsersObjects(const sqlite::Connection& damaged, const Draft& draft, const Stop& stop)
    : file_(draft.new_file("new.db")), in_wal_mode_(write_version(damaged) == WriteVersion::wal) {
  std::vector<Definition> theirs;
  survives_damage([&] { theirs = read_definitions(damaged); });
  std::erase_if(theirs, std::not_fn(&Definition::is_users));
  if (!theirs.empty() && !survives_damage([&] { copy_readable(damaged, draft, stop); })) {
    file_ = draft.new_file("empty.db");
  }
  const auto carried = read_definitions(open_copy(file_, stop));
  for (const Definition& definition : theirs) {
    if (is_on_our_table(definition)) {
      on_our_tables_.push_back(definition);
    } else if (std::ranges::count(carried, definition.name, &Definition::name) == 0 &&
               !definition.name.starts_with("sqlite_")) {
      left_behind_.push_back(definition.name);
    }
  }
}

/// SQLite's own VACUUM knows how to copy every kind of object, but it gives up at the first damaged
/// page. So it is run on a copy of the file from whose schema all that is damaged has been struck.
void UsersObjects::copy_readable(const sqlite::Connection& damaged, const Draft& draft,
                                 const Stop& stop) {
  const std::filesystem::path copy = draft.new_file("copy.db");
  damaged.copy_pages_to(open_copy(copy, stop));
  keep_readable(open_copy(copy, stop));
  while (forget_one_unparsed(open_copy(copy, stop))) {
  }
  open_copy(copy, stop).vacuum_into(file_);
}

void UsersObjects::finish(const Stop& stop) {
  const sqlite::Connection connection = open_copy(file_, stop);
  for (const Definition& definition : on_our_tables_) {
    if (!survives_damage([&] { connection.execute(definition.sql); })) {
      left_behind_.push_back(definition.name);
    }
  }
  if (in_wal_mode_) {
    connection.execute("PRAGMA journal_mode = WAL");
  }
}

}  // namespace tilebase
