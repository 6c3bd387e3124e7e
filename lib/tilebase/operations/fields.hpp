// A report lists its keys once, in a member `fields(auto& f)` that calls `f(key, value)` for each.
// A visitor makes JSON, CSV or a Python object of that. A value is a number, a bool, text, a Board,
// Moves, another report, or an optional or a range of these. A report inside another names its
// class in Python by `python_name`.
#pragma once

#include <concepts>
#include <ranges>

#include <fmt/format.h>

#include "tilebase/notation/boards.hpp"
#include "tilebase/notation/moves.hpp"
#include "tilebase/puzzle/printed_form.hpp"

namespace tilebase {

/// A Medium says who reads a report. CSV has every key whatever the board, and Python has a few
/// more.
enum class Medium : std::uint8_t { json, csv, python };

/// The value of a key that holds a path.
struct Moves {
  const Board& start;
  std::span<const Move> path;
};

/// An OwnWord is text of the project's that needs no escaping, which saves time in a large batch.
struct OwnWord : std::string_view {
  using std::string_view::string_view;
};

template <typename Value>
std::optional<Value> only_if(bool condition, const Value& value) {
  return condition ? std::optional(value) : std::nullopt;
}

template <typename Value>
concept Nullable = requires(Value value) { value.has_value(); };
template <typename Value>
concept Text = std::convertible_to<Value, std::string_view>;

/// JSON and Python name the metric where it is not the default.
void add_metric(auto& f, const Metric& metric) {
  f.medium != Medium::csv && !metric.is_single_tile() ? f("metric", to_string(metric)) : void();
}

/// A KeyList is the visitor that only lists a report's keys.
struct KeyList {
  Medium medium;
  std::vector<std::string> all = {};

  void operator()(std::string_view key, const auto& /*value*/) { all.emplace_back(key); }
};

/// A Style says how boards and paths are written.
struct Style {
  Notation notation = Notation::blank;
  bool is_compact = false;  ///< A run of equal moves is written once, with its length.
  bool is_in_rows = false;  ///< A board is never bare digits, which a spreadsheet would change.

  [[nodiscard]] std::string text(const Board& start, std::span<const Move> path) const;
};

/// Bytes that are not UTF-8 become the replacement character, and controls are escaped.
std::string json_string(std::string_view text);
std::string json_number(double value);
/// Returns a field of a user's record as JSON, with a long number's digits as they were written.
std::string json_copy(const RecordField& field);
/// Quotes text for CSV. What a spreadsheet would run as a formula gets an apostrophe before it.
std::string csv_string(std::string_view text);
/// Works like `csv_string`, but changes a user's field only where a terminal or a spreadsheet would
/// act on it, so that the row can still be joined to the one that it came from.
std::string csv_copy(const RecordField& field);

/// A LineWriter is the visitor that writes a report as a line of JSON or a row of CSV. In CSV, null
/// is an empty field, and a list or an object is its JSON.
template <Medium Written>
class LineWriter {
 public:
  static constexpr Medium medium = Written;

  explicit LineWriter(const Style& style) : style_(style) {}

  /// Keys are the project's own words, which need no escaping. For any other, see `add_copy`.
  [[gnu::always_inline]] void operator()(std::string_view key, const auto& value) {
    is_json ? add(",\"", key, "\":") : add(",");
    put(value);
  }

  /// Adds a user's own field after the report's.
  void add_copy(std::string_view key, const std::optional<RecordField>& field) {
    add(",", is_json ? json_string(key) + ':' : "");
    put(field);
  }

  /// Appends the line, with its break.
  void end_line(std::string& text) {
    add(is_json ? "}\n" : "\n");
    buffer_[0] = '{';  // In place of the first key's comma.
    text.append(this->text().substr(is_json ? 0 : 1));
  }

  // NOLINTBEGIN(misc-no-recursion): as deep as a report.
  template <typename Value>
  void put(const Value& value) {
    if constexpr (Nullable<Value>) {
      value ? put(*value) : add(is_json ? "null" : "");
    } else if constexpr (std::same_as<Value, bool>) {
      value ? add("true") : add("false");
    } else if constexpr (std::integral<Value>) {
      const fmt::format_int digits(value);
      add(std::string_view(digits.data(), digits.size()));
    } else if constexpr (std::floating_point<Value>) {
      add(json_number(value));
    } else if constexpr (std::same_as<Value, OwnWord>) {
      add(quote, value, quote);
    } else if constexpr (Text<Value>) {
      add(is_json ? json_string(value) : csv_string(value));
    } else if constexpr (std::same_as<Value, RecordField>) {
      add(is_json ? json_copy(value) : csv_copy(value));
    } else if constexpr (std::same_as<Value, Board>) {
      char* const room = extended(most_printed(value.shape()) + (2 * quote.size()));
      buffer_.resize(copied(quote, print(value, style_.is_in_rows, copied(quote, room))) -
                     buffer_.data());
    } else if constexpr (std::same_as<Value, Moves>) {
      add(quote);
      if (style_.notation == Notation::blank && !style_.is_compact) {
        std::ranges::transform(value.path, extended(value.path.size()),
                               [](Move m) { return letter(m); });
      } else {
        add(style_.text(value.start, value.path));
      }
      add(quote);
    } else {
      put_nested(value);
    }
  }

  [[nodiscard]] std::string_view text() const { return {buffer_.data(), buffer_.size()}; }

 private:
  static constexpr bool is_json = Written == Medium::json;
  static constexpr std::string_view quote = is_json ? "\"" : "";

  template <typename Value>
  void put_nested(const Value& value) {
    if constexpr (!is_json) {
      LineWriter<Medium::json> json(style_);
      json.put(value);
      add(csv_string(json.text()));
    } else if constexpr (std::ranges::range<Value>) {
      add("[");
      for (std::string_view comma; const auto& item : value) {
        add(std::exchange(comma, ","));
        put(item);
      }
      add("]");
    } else {
      const std::size_t first_comma = buffer_.size();
      value.fields(*this);
      add(buffer_.size() == first_comma ? ",}" : "}");
      buffer_[first_comma] = '{';
    }
  }
  // NOLINTEND(misc-no-recursion)

  /// A batch may have a million lines, so the parts go to a buffer whose appends are inlined.
  [[gnu::always_inline]] void add(const auto&... parts) {
    char* next = extended((std::string_view(parts).size() + ...));
    ((next = copied(parts, next)), ...);
  }

  [[gnu::always_inline]] static char* copied(std::string_view part, char* to) {
    return std::char_traits<char>::copy(to, part.data(), part.size()) + part.size();
  }

  [[gnu::always_inline]] char* extended(std::size_t more) {
    buffer_.resize(buffer_.size() + more);
    return buffer_.end() - more;
  }

  const Style& style_;
  fmt::memory_buffer buffer_;
};

}  // namespace tilebase
