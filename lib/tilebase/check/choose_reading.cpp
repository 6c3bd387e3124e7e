// The choice goes by the form of the readings, and never by which of them would be right.

#include <algorithm>

#include "tilebase/check/claims.hpp"
#include "tilebase/check/printed_text.hpp"
#include "tilebase/check/readings.hpp"
#include "tilebase/check/trail.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// Parts the boards of "a -> b", and takes the direction out of "up 123405786".
std::string one_board_a_line(std::string_view line) {
  const std::string_view step = list_item(line).text;
  const std::string_view word =
      step.substr(0, std::ranges::find_if_not(step, is_letter) - step.begin());
  line = direction_named(word) ? step.substr(word.size()) : line;
  return contains_any(line, {"->", "→"}) ? replaced(replaced(line, "->", "\n"), "→", "\n")
                                         : std::string(line);
}

/// Leaves out the words that would lead the reader of boards astray: lines of prose, which it may
/// take for the header of a table, and a remark after a row.
std::string lines_with_cells(std::string_view text) {
  const auto is_wordy = [](std::string_view part) {
    return std::ranges::none_of(part, is_digit) &&
           std::ranges::any_of(part, [](char c) { return c > 'f' && c < 'x'; });
  };
  std::string kept;
  for (std::string_view line : split(text, '\n')) {
    const std::size_t remark = std::min(line.rfind(" ("), line.size());
    line = is_wordy(line.substr(remark)) ? line.substr(0, remark) : line;
    kept.append(is_wordy(list_item(line).text) ? "title" : one_board_a_line(line)).push_back('\n');
  }
  return kept;
}

std::vector<Trail> trails_in(const Task& task, std::string_view text) {
  const Shape shape = task.start.shape();
  const bool is_worth_a_look = task.allows(AnswerKind::boards) && may_hold_a_board(text, shape);
  const std::string lines = is_worth_a_look ? lines_with_cells(text) : "";
  if (!may_hold_a_board(lines, shape)) {
    return {};
  }
  ReadOptions options = task.format.boards;
  options.blank = lowercase(options.blank);
  return read_trails(task.start, task.goal, lines, options);
}

Candidate length_candidate(const LengthReading& reading) {
  return {{.kind = Claim::Kind::length, .length = reading.length, .answer = reading.text},
          AnswerKind::length};
}

class Chooser {
 public:
  Chooser(const Task& task, std::string_view text)
      : task_(task),
        found_(text, task.start.shape(), task.format.notation),
        is_past_limit_(found_.is_past_limit()),
        trails_(trails_in(task, text)) {
    const Shape shape = task.start.shape();
    std::erase_if(found_.lengths, [&](const LengthReading& reading) {
      const auto digits = std::ssize(reading.text);
      const bool is_cells = digits > 2 && shape.cell_count() <= max_cells &&
                            (digits == shape.cell_count() || digits == shape.columns());
      return !task.allows(AnswerKind::length) || (is_cells && !trails_.empty());
    });
    // An arrow on a line of its own, with a board still to come, only points to that board.
    std::erase_if(found_.paths, [&](const PathReading& path) {
      return path.rank == PathReading::Rank::arrows && !trails_.empty() && !found_.ends_in_moves &&
             (path.kind == AnswerKind::steps || path.count == 1);
    });
  }

  /// The forms that cannot be there by accident come first.
  [[nodiscard]] Claim choose() const {
    if (is_past_limit_) {
      return unreadable_claim({ErrorCode::input_too_large,
                               "it holds more than " + counted(most_paths_in_a_text, "path")});
    }
    if (const auto paths = with_whole_trails(written(PathReading::Rank::unlabelled));
        !paths.empty()) {
      return one_of(paths);
    }
    if (found_.unsolvable) {
      return {.kind = Claim::Kind::unsolvable, .answer = *found_.unsolvable};
    }
    if (!trails_.empty() && !trails_.front().is_echo) {
      // A search may show its work, and then give just the length of the path that it found.
      const Claim& trail = trails_.front().claim;
      const bool shows_work =
          trail.is_order_of_expansion && !found_.lengths.empty() &&
          std::ranges::count(found_.lengths, trail.length, &LengthReading::length) == 0;
      const Candidate only{trail, AnswerKind::boards};
      return shows_work ? stated_length() : one_of({&only, 1});
    }
    if (const auto paths = written(PathReading::Rank::arrows); !paths.empty()) {
      return one_of(paths);
    }
    if (found_.fault && task_.allows(AnswerKind::moves) && !lists_one_step_as_boards()) {
      return unreadable_claim(error_for(*found_.fault, task_.start.shape(), task_.format.notation));
    }
    return found_.lengths.empty() ? without_moves() : stated_length();
  }

 private:
  /// Returns the paths of the highest rank, if that is at least `least`. An empty path ranks with
  /// the arrows. For `steps` the result is one path of all their moves.
  [[nodiscard]] std::vector<Candidate> written(PathReading::Rank least) const {
    const bool joins = task_.format.kind == AnswerKind::steps;
    const auto rank_of = [&](const PathReading& path) {
      const auto highest = joins ? PathReading::Rank::unlabelled : PathReading::Rank::labelled;
      return std::min(path.rank, path.count == 0 ? PathReading::Rank::arrows : highest);
    };
    auto best = least;
    for (const PathReading& path : found_.paths) {
      best = std::max(best, rank_of(path));
    }
    std::vector<PathReading> chosen;
    for (const PathReading& path : found_.paths) {
      const bool counts = rank_of(path) == best || (path.is_last_line && rank_of(path) >= least);
      if (counts && (joins || task_.allows(AnswerKind::moves))) {
        joins && !chosen.empty() ? chosen.back().append(path) : chosen.push_back(path);
      }
    }
    std::vector<Candidate> paths;
    for (const PathReading& path : std::span(chosen).last(std::min(chosen.size(), most_readings))) {
      paths.push_back({read(path), path.kind});
    }
    return paths;
  }

  [[nodiscard]] Claim read(const PathReading& path) const {
    const auto too_many = WrittenMoves::Fault{.code = ErrorCode::input_too_large, .rest = ""};
    const auto fault = path.count > max_moves ? too_many : path.fault;
    return fault ? unreadable_claim(error_for(*fault, task_.start.shape(), task_.format.notation))
                 : path_claim(path.steps, task_.start, path.text);
  }

  /// In "path: [start, goal]" the numbers are cells, and not tiles that stand for moves.
  [[nodiscard]] bool lists_one_step_as_boards() const {
    return found_.fault && found_.fault->code == ErrorCode::tile_for_direction &&
           !trails_.empty() && task_.is_solved_by(trails_.front().claim);
  }

  /// The start and the goal are a whole trail, and no echo, where one move stands between them.
  [[nodiscard]] bool is_captioned_step(const Trail& trail) const {
    const auto is_caption = [](const PathReading& path) {
      return path.count == 1 && path.rank == PathReading::Rank::unlabelled;
    };
    return trail.claim.length == 1 && !found_.ends_in_moves &&
           std::ranges::all_of(found_.paths, is_caption);
  }

  /// Words beside the boards may give the tile's directions, or be hard to read, and do no harm.
  [[nodiscard]] std::vector<Candidate> with_whole_trails(std::vector<Candidate> paths) const {
    for (const Trail& trail : std::span(trails_).first(std::min(trails_.size(), most_readings))) {
      if (trail.reaches_goal && (!trail.is_echo || (!paths.empty() && is_captioned_step(trail)))) {
        std::erase_if(paths, [&](const Candidate& path) {
          return path.claim.fault ||
                 std::ranges::equal(path.claim.moves, trail.claim.moves, {}, opposite);
        });
        paths.push_back({trail.claim, AnswerKind::boards});
      }
    }
    return paths;
  }

  /// Returns the path if all the others, and all that the text says of its length, agree with it.
  [[nodiscard]] Claim one_of(std::span<const Candidate> paths) const {
    const Candidate& last = paths.back();
    for (const Candidate& other : paths) {
      if (other.claim.fault) {
        return other.claim;
      }
      if (!last.claim.fault && !task_.agree(other.claim, last.claim)) {
        return ambiguous_claim(other, last);
      }
    }
    if (found_.unsolvable && task_.format.kind == AnswerKind::any) {
      return ambiguous_claim(
          last, {{.kind = Claim::Kind::unsolvable, .answer = *found_.unsolvable}, AnswerKind::any});
    }
    const auto fits = [&](const LengthReading& reading) {
      const bool counts_boards = reading.may_count_boards && last.kind == AnswerKind::boards;
      return reading.length == last.claim.length ||
             (counts_boards && reading.length == last.claim.length + 1);
    };
    const auto sure = std::ranges::find_if(found_.lengths, &LengthReading::is_sure);
    return sure == found_.lengths.end() || std::ranges::any_of(found_.lengths, fits)
               ? last.claim
               : ambiguous_claim(last, length_candidate(*sure));
  }

  /// A right length must not stand in for moves that could not be read, and may well be wrong.
  [[nodiscard]] Claim stated_length() const {
    const auto& lengths = found_.lengths;
    const auto best = std::ranges::max_element(lengths, {}, &LengthReading::is_sure);
    const auto other = std::ranges::find_if(lengths, [&](const LengthReading& reading) {
      return reading.is_sure == best->is_sure && reading.length != best->length;
    });
    if (other != lengths.end()) {
      return ambiguous_claim(length_candidate(*best), length_candidate(*other));
    }
    const auto& unread =
        found_.unread_moves || !trails_.empty() ? found_.unread_moves : found_.unread_numbers;
    if (unread && task_.format.kind == AnswerKind::any) {
      return ambiguous_claim(length_candidate(*best), {{.answer = *unread}, AnswerKind::any});
    }
    return length_candidate(*best).claim;
  }

  [[nodiscard]] Claim without_moves() const {
    if (task_.start == task_.goal && found_.may_be_solved && !found_.unread_moves) {
      return {.kind = Claim::Kind::moves};
    }
    if (trails_.empty()) {
      return unreadable_claim(
          {ErrorCode::bad_move, "it has no moves, boards or length that can be read"});
    }
    return task_.is_solved_by(trails_.front().claim) || task_.format.kind == AnswerKind::boards
               ? trails_.front().claim
               : unreadable_claim(
                     {ErrorCode::bad_move, "its only boards are the start or the goal"});
  }

  const Task& task_;
  Readings found_;
  bool is_past_limit_;
  std::vector<Trail> trails_;
};

}  // namespace

Claim choose_reading(const Task& task, std::string_view text) {
  Claim claim = Chooser(task, text).choose();
  // "1 up" may slide tile 1. If the tiles cannot be slid so, numbers that count up are the steps'.
  if (const bool is_void =
          claim.fault || (claim.kind == Claim::Kind::moves && claim.moves.size() < claim.length);
      const auto list = is_void ? with_step_numbers_marked(text) : std::nullopt) {
    claim = Chooser(task, *list).choose();
  }
  if (claim.kind == Claim::Kind::moves && claim.answer.empty() && claim.length > 0) {
    claim.answer = trimmed(text);  // The answer is a trail of boards.
  }
  return claim;
}

}  // namespace tilebase
