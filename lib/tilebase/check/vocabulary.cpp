#include "tilebase/check/vocabulary.hpp"

#include "tilebase/check/printed_text.hpp"

namespace tilebase {

bool names_options(std::string_view label) {
  return contains_any(
      label, {"possible move", "possible action", "legal", "valid move", "available", "option",
              "tried", "explored", "order", "wrong", "incorrect"});
}

bool names_a_path(std::string_view label) {
  return contains_any(label, {"path", "moves", "solution", "actions", "steps", "sequence", "route",
                              "plan", "directions", "answer"});
}

bool names_one_move(std::string_view label) {
  return !names_a_path(label) && contains_any(label, {"move", "action", "direction", "operator"});
}

bool names_a_statistic(std::string_view label) {
  return contains_any(label,
                      {"node",      "expan",  "explor",    "generat",  "visit",     "queue",
                       "time",      "second", "max",       "fringe",   "frontier",  "memory",
                       "states",    "limit",  "heuristic", "estimate", "manhattan", "hamming",
                       "iteration", "bound",  "solutions", "paths"});
}

bool states_failure(std::string_view line) {
  return contains_any(line, {"fail", "error", "not found", "not find", "n't find", "unable",
                             "could not", "cannot", "exceed", "gave up", "giving up", "timed out",
                             "no solution", "no path", "cutoff", "limit reached"});
}

bool states_unsolvable(std::string_view line) {
  line = bare(line);
  const bool denies =
      line == "-1" || line == "none" || line == "null" ||
      contains_any(line, {"unsolvable", "unsolveable", "insolvable", "not solvable", "n't solvable",
                          "solvable: no", "solvable: false", "no solution", "no path",
                          "solution not found", "not be solved", "n't be solved", "impossible"});
  return denies &&
         !contains_any(
             line,
             {"if ",     "whether", "unless",   "?",          " or ",           "would",
              "may",     "might",   "could be", "not unsolv", "unsolvable: no", "unsolvable: false",
              "shorter", "fewer",   "than",     "depth",      "limit",          "within",
              "for me",  "needed",  "already",  "to tell",    "to determine"});
}

}  // namespace tilebase
