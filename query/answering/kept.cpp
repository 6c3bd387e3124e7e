#include "answering/kept.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "answering/record.hpp"
#include "cli/terminal.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

/// JSON is copied as it was written, so that a long number keeps all its digits. It can have a line
/// break only between its tokens, so the break and the spaces around it can go.
std::string on_one_line(const RecordField& field) {
  std::string line;
  for (const std::string_view part : split(field.text, '\n')) {
    line += trimmed(part);
  }
  return line;
}

std::string json_value(const std::optional<RecordField>& field) {
  return field && field->is_json ? json_without_controls(valid_utf8(on_one_line(*field)))
                                 : json_text(field ? Json(field->text) : Json());
}

std::string csv_value(const std::optional<RecordField>& field) {
  if (!field || (field->is_json && field->text == "null")) {
    return "";
  }
  return copied_field(field->is_json ? on_one_line(*field) : field->text);
}

}  // namespace

std::vector<std::string> kept_names(std::string_view list) {
  std::vector<std::string> names;
  for (const std::string_view name : split(list, ',')) {
    if (names.emplace_back(trimmed(name)).empty()) {
      throw InputError("--keep takes names with commas between them, not " + echo(list));
    }
  }
  return names;
}

KeptColumns::KeptColumns(const Context& context, std::string_view keys) : format_(context.format) {
  for (const std::string& list : context.arguments.all(keep_option)) {
    std::ranges::copy_if(
        kept_names(list), std::back_inserter(names_),
        [&](const std::string& name) { return std::ranges::count(names_, name) == 0; });
  }
  was_found_.resize(names_.size());
  if (format_ == Format::text || format_ == Format::junit) {
    context.arguments.note_ignored({&keep_option},
                                   "on what text or XML shows; give --format json or --format csv");
    return;
  }
  const auto own = split(keys, ',');
  for (const std::string& name : names_) {
    std::string key = name;
    while (std::ranges::count(own, key) + std::ranges::count(keys_, key) > 0 ||
           (key != name && std::ranges::count(names_, key) > 0)) {
      key.insert(0, "input_");
    }
    keys_.push_back(key);
  }
}

std::string KeptColumns::csv_header(std::string_view columns) const {
  std::string text(columns);
  for (const std::string& key : keys_) {
    text += ',' + copied_field(key);
  }
  return format_ == Format::csv ? text + '\n' : "";
}

void KeptColumns::add_to(std::string& text, std::size_t first, const KeptFields& fields) const {
  if (keys_.empty()) {
    return;
  }
  const bool is_json = format_ == Format::json;
  std::string more;
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    const auto field = i < fields.size() ? fields[i] : std::nullopt;
    more += is_json ? fmt::format(",{}:{}", json_text(keys_[i]), json_value(field))
                    : ',' + csv_value(field);
  }
  const std::string ending = is_json ? "}\n" : "\n";
  text.replace(first, text.size(),
               replaced(std::string_view(text).substr(first), ending, more + ending));
}

void KeptColumns::check(const KeptFields& fields) const {
  for (std::size_t i = 0; format_ == Format::json && i < std::min(fields.size(), names_.size());
       ++i) {
    if (fields[i] && valid_utf8(fields[i]->text) != fields[i]->text) {
      throw InputError(
          ErrorCode::not_utf8,
          echo(names_[i]) + " is not UTF-8 text, so JSON cannot hold it; save the file as UTF-8");
    }
  }
}

void KeptColumns::count(const KeptFields& fields) {
  for (std::size_t i = 0; i < std::min(fields.size(), names_.size()); ++i) {
    was_found_[i] = was_found_[i] || fields[i].has_value();
  }
}

void KeptColumns::note_absent() const {
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (!was_found_[i]) {
      note(fmt::format("--keep names {}, but no record has such a field", echo(names_[i])));
    }
  }
}

}  // namespace tilebase::cli
