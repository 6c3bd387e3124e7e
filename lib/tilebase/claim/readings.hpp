#pragma once

#include "tilebase/claim/stated_lengths.hpp"
#include "tilebase/claim/trail.hpp"
#include "tilebase/notation/written_moves.hpp"

namespace tilebase {

/// A WrittenPath is a part of a text that can be read as moves.
struct WrittenPath {
  enum class Form : std::uint8_t {
    whole,     ///< A line of moves, or the value of a label.
    steps,     ///< A move on each line.
    captions,  ///< A move between each two boards.
    mention,   ///< Moves inside a sentence. They can contradict an answer, but are never one.
    pointer    ///< Arrows that may be a prompt, or only point to what follows.
  };

  WrittenMoves moves;
  std::string text;
  Form form;

  void append(const WrittenMoves& more, std::string_view its_text) {
    moves.steps.insert(moves.steps.end(), more.steps.begin(), more.steps.end());
    moves.count += more.count;
    moves.fault = moves.fault ? moves.fault : more.fault;
    text.append("\n").append(its_text);
  }
};

/// A text with more paths and lengths than this, or twice `max_moves`, is not read to its end.
inline constexpr std::size_t most_claims = 1'000'000;

/// Readings are all that some texts claim. Each string is the last line of its kind, if any.
struct Readings {
  /// Takes text from `folded_output`. Throws InputError past a limit.
  void add(const Task& task, std::string_view text);

  std::vector<WrittenPath> paths;
  std::vector<Trail> trails;
  std::vector<StatedLength> lengths;
  std::string unsolvable;
  std::string solvable;
  std::string none;        ///< "None" alone, which Python also prints beside a path.
  std::string retraction;  ///< It takes back a claim before it.
  std::string gave_up;     ///< It says that the search failed, and nothing later says otherwise.
  /// It has moves or numbers that belong to no claim, so a path may have been missed.
  std::string unread;
  std::optional<WrittenMoves::Fault> fault;  ///< Why something that looks like a path is not one.
  /// Set by words such as "already solved", by a label such as "path:" with no value, or by an
  /// empty line among short ones.
  bool may_be_solved = false;
  bool ends_in_unsolvable = false;
};

/// Returns the one answer that all the claims agree on, or else an unreadable claim. Returns
/// nothing if there is no claim.
std::optional<Claim> settle(const Task& task, const Readings& found);

/// Makes the most of a text with no claim: a trace, an echo, an arrow, or the reason for having
/// none.
Claim without_claims(const Task& task, const Readings& found);

}  // namespace tilebase
