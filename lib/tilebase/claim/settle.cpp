#include <algorithm>

#include "tilebase/claim/readings.hpp"
#include "tilebase/claim/vocabulary.hpp"
#include "tilebase/puzzle/answer.hpp"

namespace tilebase {
namespace {

using PathForm = WrittenPath::Form;

Claim no_claim(const Task& task) {
  const bool has_numbers = std::ranges::any_of(last_nonempty_line(task.printed), is_digit);
  return unreadable_claim({ErrorCode::bad_move,
                           "it has no moves, list of boards or length that can be read",
                           has_numbers ? Error::Facts{{"numbers", ""}} : Error::Facts()});
}

/// Numbers that could not slide so are no tiles, and more likely a length, a count and a time.
Claim unreadable_moves(const Task& task, const WrittenMoves::Fault& fault) {
  const Shape shape = task.start.shape();
  if (fault.code == ErrorCode::tile_for_direction &&
      !task.can_slide(scan_moves(fault.rest, shape, Notation::number))) {
    return no_claim(task);
  }
  return unreadable_claim(error_for(fault, shape, task.format.notation));
}

Candidate claim_of(const Task& task, const WrittenPath& path) {
  const auto too_many = WrittenMoves::Fault{.code = ErrorCode::input_too_large, .rest = ""};
  if (const auto fault = path.moves.count > max_moves ? too_many : path.moves.fault) {
    return {unreadable_moves(task, *fault)};
  }
  auto [moves, written] = make_moves(path.moves.steps, task.start, task.metric);
  return {{.moves = std::move(moves), .length = written, .answer = path.text},
          path.form == PathForm::whole ? AnswerKind::moves : AnswerKind::steps};
}

bool is_a_claim(const Task& task, const Readings& found, const WrittenPath& path) {
  // A numbered list in which no item is a move is only prose, and a solver may print its empty path
  // beside "unsolvable".
  if (path.moves.steps.empty()) {
    return path.moves.fault ? path.form == PathForm::whole : found.unsolvable.empty();
  }
  // Words between the boards of a path may give the tile's directions, or be hard to read. Those
  // between the boards of a trace belong to the trace.
  if (path.form == PathForm::captions && task.format.kind == AnswerKind::any) {
    const Claim words = claim_of(task, path).claim;
    return std::ranges::none_of(found.trails, [&](const Trail& trail) {
      return trail.claim.is_order_of_expansion ||
             ((words.fault || std::ranges::equal(words.moves, trail.claim.moves, {}, opposite)) &&
              task.is_solved_by(trail.claim));
    });
  }
  // Beside a line of tiles, a lone number that counts them is their length.
  const auto is_counted = [&](const WrittenPath& other) {
    return other.form == PathForm::whole && whole_number(path.text) == other.moves.count;
  };
  return path.form < PathForm::mention &&
         (path.form == PathForm::whole || found.paths.size() != 2 ||
          std::ranges::none_of(found.paths, is_counted));
}

/// Tells whether a number counts the tiles that are moved, where that is not a path's length. One
/// that may mean either does so if it fits the path, or if another number is the cost.
bool counts_tiles(const Task& task, StatedLength stated, const Claim* path,
                  std::span<const StatedLength> all) {
  using enum StatedLength::Unit;
  const auto priced = std::ranges::find(all, cost, &StatedLength::unit);
  const bool may_count = path != nullptr ? stated.value == path->length
                                         : priced != all.end() && priced->value != stated.value;
  return stated.unit != cost && stated.value > 0 &&
         (may_count || (stated.unit == moves && task.metric.has_costs()));
}

/// Tells whether a cost says nothing of the whole path: that is illegal, or each move has a cost
/// beside it, and this one is right for its own move or for the path so far.
bool is_beside_the_point(const Task& task, StatedLength stated, const Claim& path) {
  const auto cost_of_first = [&](std::size_t moves) {
    return task.metric.length(task.start, std::span(path.moves).first(moves));
  };
  const bool is_for_a_move =
      stated.count >= path.length &&
      stated.place < std::min<std::size_t>(path.moves.size(), max_proved_distance);
  const auto so_far = is_for_a_move ? cost_of_first(stated.place + 1) : -1;
  return std::cmp_equal(stated.value, so_far) ||
         (is_for_a_move && std::cmp_equal(stated.value, so_far - cost_of_first(stated.place))) ||
         follow_path(task.start, path.moves).made < path.length;
}

/// Gives `add` each stated length. A count of moves is held to the path, or else goes with the
/// cost.
void add_lengths(const Task& task, const Readings& found, std::vector<Candidate>& rivals,
                 const auto& add) {
  const bool has_path = !rivals.empty();
  const auto candidate = [](std::uint64_t length) {
    return Candidate{
        {.kind = Claim::Kind::length, .length = length, .answer = std::to_string(length)},
        AnswerKind::length};
  };
  std::vector<std::uint64_t> counts;
  for (const StatedLength stated : found.lengths) {
    if (!task.metric.is_single_tile() &&
        counts_tiles(task, stated, has_path ? &rivals[0].claim : nullptr, found.lengths)) {
      counts.push_back(stated.value);
    } else if (rivals.size() < 2 && (!has_path || !task.metric.has_costs() ||
                                     !is_beside_the_point(task, stated, rivals[0].claim))) {
      add(candidate(stated.value), AnswerKind::length);
    }
  }
  for (const std::uint64_t count : task.allows(AnswerKind::length) ? counts : decltype(counts)()) {
    if (rivals.empty()) {
      rivals.push_back({unreadable_claim(
          {ErrorCode::bad_move, "it counts the moves, and gives neither them nor their cost"})});
    } else if (Claim& first = rivals[0].claim;
               count != (has_path ? first.length : first.stated_moves.emplace(counts[0])) &&
               rivals.size() == 1) {
      rivals.push_back(candidate(count));
    }
  }
}

/// Returns the first claim, and the first that disagrees with it. Paths lead, since they say most.
std::vector<Candidate> rival_claims(const Task& task, const Readings& found) {
  std::vector<Candidate> rivals;
  const auto add = [&](Candidate next, AnswerKind kind) {
    if (task.allows(kind) &&
        (rivals.empty() ||
         (rivals.size() == 1 && (next.claim.fault || !task.agree(rivals[0].claim, next.claim))))) {
      rivals.push_back(std::move(next));
    }
  };
  WrittenPath joined{.moves = {}, .text = "", .form = PathForm::steps};
  for (const WrittenPath& path : found.paths) {
    if (is_a_claim(task, found, path)) {
      task.format.kind == AnswerKind::steps ? joined.append(path.moves, path.text)
                                            : add(claim_of(task, path), AnswerKind::moves);
    }
  }
  if (!joined.text.empty()) {
    add(claim_of(task, joined), AnswerKind::steps);
  }
  for (const auto& [claim, form] : found.trails) {
    if (form == Trail::Form::list) {
      add({claim, AnswerKind::boards}, AnswerKind::boards);
    }
  }
  const std::string& denial =
      found.unsolvable.empty() && rivals.empty() ? found.none : found.unsolvable;
  add_lengths(task, found, rivals, add);
  // Once the format names a kind of answer, that counts, unless the last line is "unsolvable".
  rivals.resize(found.ends_in_unsolvable && task.format.kind != AnswerKind::any ? 0
                                                                                : rivals.size());
  if (!denial.empty()) {
    add({{.kind = Claim::Kind::unsolvable, .answer = denial}},
        rivals.empty() ? task.format.kind : AnswerKind::any);
  }
  return rivals;
}

/// Returns a line that speaks against the answer, if there is one. A right length must not stand in
/// for a path that could not be read, and may well be wrong.
std::string line_against(const Claim& answer, bool is_any_kind, const Readings& found) {
  const bool is_length = answer.kind == Claim::Kind::length;
  const bool denies = answer.kind == Claim::Kind::unsolvable;
  for (const std::string& line :
       {found.retraction, is_length || (!denies && gives_up(found.gave_up)) ? found.gave_up : "",
        is_length && is_any_kind ? found.unread : "",
        denies && is_any_kind ? found.solvable : ""}) {
    if (!line.empty()) {
      return line;
    }
  }
  return "";
}

/// Returns what speaks against the answer, though it is no answer itself.
std::optional<Candidate> objection_to(const Claim& answer, const Task& task,
                                      const Readings& found) {
  const bool is_any_kind = task.format.kind == AnswerKind::any;
  if (const std::string line = line_against(answer, is_any_kind, found); !line.empty()) {
    return Candidate{{.answer = line}};
  }
  // Some moves fit if they are among the answer's, or lead to the goal in as many.
  const auto fits = [&](const Claim& part, bool arrives, std::uint64_t length) {
    return (arrives && answer.kind != Claim::Kind::unsolvable && answer.length == length) ||
           (part.moves.size() == part.length &&
            !std::ranges::search(answer.moves, part.moves).empty());
  };
  for (const WrittenPath& path : found.paths) {
    if (path.form == PathForm::mention && task.allows(AnswerKind::moves)) {
      if (const Claim part = claim_of(task, path).claim;
          !fits(part, task.is_solved_by(part),
                answer.kind == Claim::Kind::length ? part.length_in(task.metric, task.start)
                                                   : part.length)) {
        return Candidate{part};
      }
    }
  }
  for (const auto& [claim, form] : found.trails) {
    // A trace with a jump has more boards than the path has, so one with as many is that path.
    const bool is_broken = form == Trail::Form::jumps && !claim.is_order_of_expansion;
    if (is_any_kind &&
        (form == Trail::Form::cut_short ? !fits(claim, true, claim.length + 1)
                                        : is_broken && (answer.kind == Claim::Kind::length ||
                                                        claim.length == answer.length))) {
      return Candidate{claim, AnswerKind::boards};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Claim> settle(const Task& task, const Readings& found) {
  const std::vector<Candidate> rivals = rival_claims(task, found);
  if (rivals.empty()) {
    return std::nullopt;
  }
  if (rivals.front().claim.fault || rivals.back().claim.fault) {
    return (rivals.front().claim.fault ? rivals.front() : rivals.back()).claim;
  }
  const auto objection = rivals.size() > 1 ? rivals[1] : objection_to(rivals[0].claim, task, found);
  return objection ? contradiction(task, rivals[0], *objection) : rivals[0].claim;
}

Claim without_claims(const Task& task, const Readings& found) {
  const auto first_path = [&](PathForm form) {
    return std::ranges::find(found.paths, form, &WrittenPath::form);
  };
  // An echo or an empty line must not stand in for an answer that went wrong.
  const bool is_clear = found.gave_up.empty() && found.retraction.empty() && !found.fault &&
                        first_path(PathForm::mention) == found.paths.end();
  const auto worth = [&](const Trail& each) {
    return each.form != Trail::Form::aside ? 2 : int{task.is_solved_by(each.claim)};
  };
  if (const auto trail = std::ranges::max_element(found.trails, {}, worth);
      trail != found.trails.end() && task.allows(AnswerKind::boards) &&
      (task.format.kind == AnswerKind::boards || worth(*trail) >= (is_clear ? 1 : 2))) {
    return trail->claim;
  }
  if (task.start == task.goal && found.may_be_solved && is_clear && found.unread.empty()) {
    return {};
  }
  if (const auto arrows = first_path(PathForm::pointer);
      arrows != found.paths.end() && task.allows(AnswerKind::moves) && is_clear) {
    return claim_of(task, *arrows).claim;
  }
  return found.fault && task.format.kind != AnswerKind::length
             ? unreadable_moves(task, *found.fault)
             : no_claim(task);
}

}  // namespace tilebase
