// The loadable extension, which carries values and errors between SQLite and Puzzles.

#include <cmath>
#include <memory>
#include <new>

#include <fmt/format.h>
#include <sqlite3ext.h>

#include "puzzles.hpp"
#include "tilebase/support/text.hpp"

SQLITE_EXTENSION_INIT1

namespace tilebase::sql {
namespace {

/// Each function of a connection holds a share of its Puzzles, which ends with the last of them.
struct Function {
  const char* name;
  void (*body)(sqlite3_context*, Puzzles&, const Puzzle&);
  std::shared_ptr<Puzzles> puzzles;
};

Value value_of(sqlite3_value* value) {
  const int type = sqlite3_value_type(value);
  if (type == SQLITE_INTEGER) {
    return std::int64_t{sqlite3_value_int64(value)};
  }
  // A column of integers that has gaps is often exported as reals.
  if (type == SQLITE_FLOAT) {
    constexpr double exact = 1e15;
    const double real = sqlite3_value_double(value);
    return std::abs(real) < exact && real == std::floor(real)
               ? static_cast<std::int64_t>(real)
               : throw InputError(ErrorCode::not_a_board, fmt::format("{} is not a board", real));
  }
  // A blob, such as readfile() gives, holds the bytes of a file.
  const void* bytes = type == SQLITE_BLOB ? sqlite3_value_blob(value) : sqlite3_value_text(value);
  if (bytes == nullptr && type == SQLITE_TEXT) {
    throw std::bad_alloc();
  }
  return std::string_view(static_cast<const char*>(bytes), sqlite3_value_bytes(value));
}

void set_text(sqlite3_context* context, const std::string& text) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLITE_TRANSIENT is SQLite's own cast.
  sqlite3_result_text64(context, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

// A function that sets no result gives NULL, as these two do for an unsolvable board.

void distance(sqlite3_context* context, Puzzles& puzzles, const Puzzle& puzzle) {
  if (const auto moves = puzzles.ask(&Oracle::measure, puzzle).distance) {
    sqlite3_result_int(context, *moves);
  }
}

void solve(sqlite3_context* context, Puzzles& puzzles, const Puzzle& puzzle) {
  if (const Answer answer = puzzles.ask(&Oracle::first_solution, puzzle); answer.distance) {
    set_text(context, to_string(answer.found_moves));
  }
}

void printed_form(sqlite3_context* context, Puzzles& /*puzzles*/, const Puzzle& puzzle) {
  set_text(context, to_string(puzzle.start));
}

std::string_view advice_on(const Error& error, std::string_view board) {
  if (error.facts().contains("goal") || error.code() == ErrorCode::bad_option) {
    return "";
  }
  board.remove_suffix(board.ends_with(".0") ? 2 : 0);
  if (board.size() == 8 && board.find_first_not_of("12345678") == std::string_view::npos) {
    return "; CAST(... AS INTEGER) brings back a lost 0";
  }
  if (board.empty()) {
    return "; NULLIF(..., '') passes over empty cells";
  }
  if (error.code() == ErrorCode::doubtful_goal) {
    return "; give the board alone, and its goal as the second argument";
  }
  return error.code() == ErrorCode::ambiguous_size ? "; put a / between the rows" : "";
}

/// One bad row ends a query over millions, so the message shows that row's value.
void set_error(sqlite3_context* context, const Function& function, sqlite3_value* board,
               const Error& error) {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_value_text(board));
  const std::string_view text(bytes, sqlite3_value_bytes(board));
  const std::string message =
      fmt::format("{}({}): {}{}", function.name, echo(text), error.what(), advice_on(error, text));
  sqlite3_result_error(context, message.c_str(), -1);
}

/// No exception may pass into SQLite, which is written in C.
void call(sqlite3_context* context, int count, sqlite3_value** arguments) noexcept try {
  const std::span values(arguments, count);
  if (std::ranges::count(values, SQLITE_NULL, sqlite3_value_type) > 0) {
    return;
  }
  const auto& function = *static_cast<Function*>(sqlite3_user_data(context));
  try {
    const auto goal = count > 1 ? std::optional(value_of(values[1])) : std::nullopt;
    const Value metric = count > 2 ? value_of(values[2]) : "single-tile";
    const auto* metric_text = std::get_if<std::string_view>(&metric);
    function.puzzles->set_metric(metric_text != nullptr ? *metric_text : "");
    function.body(context, *function.puzzles, function.puzzles->read(value_of(values[0]), goal));
  } catch (const Error& error) {
    if (error.code() == ErrorCode::stop_requested) {
      sqlite3_result_error_code(context, SQLITE_INTERRUPT);
    } else {
      set_error(context, function, values[0], error);
    }
  }
} catch (const std::bad_alloc&) {
  sqlite3_result_error_nomem(context);
} catch (const std::exception& error) {
  sqlite3_result_error(context, error.what(), -1);
}

/// SQLite refuses to prepare anything while an interrupt is pending. Blank text runs no statement
/// and calls no hook of the host's, and unlike sqlite3_is_interrupted this works before 3.41.
bool is_interrupted(sqlite3* connection) {
  sqlite3_stmt* none = nullptr;
  return sqlite3_prepare_v2(connection, " ", -1, &none, nullptr) == SQLITE_INTERRUPT;
}

int add_functions(sqlite3* connection) {
  // A function must be innocuous to stand in an index where the schema is not trusted.
  constexpr int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
  const auto destroy = [](void* function) { delete static_cast<Function*>(function); };
  const auto puzzles = std::make_shared<Puzzles>(std::bind_front(is_interrupted, connection));
  for (const Function& each : {Function{"tilebase_distance", distance, puzzles},
                               Function{"tilebase_solve", solve, puzzles},
                               Function{"tilebase_board", printed_form, puzzles}}) {
    for (int arguments = 1; arguments <= (each.body == printed_form ? 2 : 3); ++arguments) {
      const int code =
          sqlite3_create_function_v2(connection, each.name, arguments, flags, new Function(each),
                                     call, nullptr, nullptr, destroy);
      if (code != SQLITE_OK) {
        return code;
      }
    }
  }
  return SQLITE_OK;
}

}  // namespace
}  // namespace tilebase::sql

/// SQLite derives this name from that of the file, tilebase.so.
extern "C" [[gnu::visibility("default")]] int sqlite3_tilebase_init(
    sqlite3* connection, char** message, const sqlite3_api_routines* host) noexcept;

int sqlite3_tilebase_init(sqlite3* connection, char** message,
                          const sqlite3_api_routines* host) noexcept try {
  SQLITE_EXTENSION_INIT2(host)
  const int code = tilebase::sql::add_functions(connection);
  *message = code == SQLITE_OK ? nullptr : sqlite3_mprintf("%s", sqlite3_errmsg(connection));
  return code;
} catch (const std::bad_alloc&) {
  return SQLITE_NOMEM;
}
