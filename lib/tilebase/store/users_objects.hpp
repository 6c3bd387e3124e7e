#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "tilebase/os/paths.hpp"
#include "tilebase/store/catalog.hpp"
#include "tilebase/store/draft.hpp"
#include "tilebase/store/inspection.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

using Definitions = std::vector<Definition>;

Definitions those_of(Definitions definitions, const auto& is_wanted) {
  std::erase_if(definitions, std::not_fn(is_wanted));
  return definitions;
}

/// SQLite makes these by itself, for a UNIQUE column or a PRIMARY KEY.
inline bool is_automatic_index(const Definition& definition) {
  return definition.type == "index" && definition.sql.empty();
}

/// Tells whether `other` must be in the schema for `wanted` to be copied.
inline bool is_needed_by(const Definition& wanted, const Definition& other) {
  const std::string table = lowercase(wanted.table);
  // A virtual table keeps its data in tables that are named after it.
  if (wanted.sql.starts_with("CREATE VIRTUAL") && lowercase(other.table).starts_with(table + '_')) {
    return true;
  }
  return other == wanted || other.name == "sqlite_sequence" || lowercase(other.name) == table ||
         (is_automatic_index(other) && lowercase(other.table) == table);
}

/// Sets the header of a private copy to an ordinary journal, no free pages and no auto-vacuum. Its
/// schema can then be written, whatever the damage to those fields, and no other page is touched.
inline void make_writable(const fs::path& copy) {
  const Descriptor file = open_draft_file(copy);
  write_at(file, 18, "\1\1");  // The versions for writing and for reading.
  for (const off_t field : {32, 36, 52, 64}) {
    write_at(file, field, std::string(4, '\0'));
  }
}

inline void set_schema(const sqlite::Connection& copy, const Definitions& definitions) {
  copy.tolerate_damage();
  copy.execute("PRAGMA synchronous = OFF");
  copy.execute("BEGIN");
  copy.execute("DELETE FROM sqlite_schema");
  auto insert = copy.prepare("INSERT INTO sqlite_schema VALUES (?, ?, ?, ?, nullif(?, ''))");
  for (const auto& [type, name, table, root_page, sql] : definitions) {
    insert.run(type, name, table, root_page, sql);
  }
  copy.execute("COMMIT");
}

/// UsersObjects copies what users added to a damaged database into a new file, as far as it can.
///
/// SQLite's own VACUUM INTO knows how to copy every kind of object, with its rowids, but it gives
/// up at the first damaged page. So it is run on a copy of the file whose schema lists only the
/// objects that are wanted. The pages of the others are then never read.
class UsersObjects {
 public:
  /// Makes a file in the draft that holds the users' objects. The connection must tolerate damage.
  UsersObjects(const sqlite::Connection& damaged, const Draft& draft)
      : file(draft.new_file("new.db")), damaged_(damaged), draft_(draft) {
    sqlite::survives_damage([&] { all_ = read_definitions(damaged); });
    const Definitions theirs = those_of(all_, [](const Definition& each) {
      return !each.is_on_our_table() && (each.is_users() || is_automatic_index(each));
    });
    const Definitions carried = theirs.empty() ? theirs : carry_what_can_be(theirs);
    for (const Definition& definition : theirs) {
      if (std::ranges::count(carried, definition) == 0 && !definition.name.starts_with("sqlite_")) {
        left_behind.push_back(definition.name);
      }
    }
  }

  /// Adds the users' indexes and triggers on our tables. The file must have those tables by then.
  void add_those_on_our_tables() {
    const sqlite::Connection connection = open(file);
    for (const Definition& each : those_of(all_, &Definition::is_users)) {
      if (each.is_on_our_table() &&
          !sqlite::survives_damage([&] { connection.execute(each.sql); })) {
        left_behind.push_back(each.name);
      }
    }
  }

  fs::path file;
  std::vector<std::string> left_behind;  ///< The names of the objects that could not be copied.

 private:
  /// Copies the objects together, or if that fails tries each alone. One may have a damaged page,
  /// or need a function or a collation that only its user's program has, and the rest must survive
  /// it.
  [[nodiscard]] Definitions carry_what_can_be(const Definitions& theirs) {
    const fs::path copy = draft_.new_file("copy.db");
    if (!sqlite::survives_damage([&] { damaged_.copy_pages_to(open(copy)); })) {
      return {};
    }
    make_writable(copy);
    if (carry(theirs, copy)) {
      return theirs;
    }
    const Definitions sound = those_of(theirs, [&](const Definition& wanted) {
      return carry(those_of(theirs, std::bind_front(is_needed_by, wanted)), copy);
    });
    return carry(sound, copy) ? sound : Definitions();
  }

  /// Makes the new file hold just these objects. Returns false, and leaves it empty, if that fails.
  [[nodiscard]] bool carry(const Definitions& wanted, const fs::path& copy) {
    damaged_.stop().throw_if_due();
    file = draft_.new_file("new.db");
    const bool is_sound = sqlite::survives_damage([&] {
      set_schema(open(copy), wanted);
      open(copy).vacuum_into(file);
      const sqlite::Connection made = open(file);
      load_whole_schema(made);
      run_check(made, "integrity_check(1)");
    });
    if (!is_sound) {
      file = draft_.new_file("new.db");
    }
    return is_sound;
  }

  [[nodiscard]] sqlite::Connection open(const fs::path& path) const {
    return {path, sqlite::Locking::own_file, damaged_.stop()};
  }

  const sqlite::Connection& damaged_;
  const Draft& draft_;
  Definitions all_;
};

}  // namespace tilebase
