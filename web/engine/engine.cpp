// The library as WebAssembly. JavaScript sends a request as JSON, and gets the report as JSON.

#include <nlohmann/json.hpp>

#include "tilebase/operations/grade.hpp"
#include "tilebase/operations/sample.hpp"
#include "tilebase/operations/solve.hpp"
#include "tilebase/support/unicode.hpp"

// These come from web/client/instance.js. A text that it gives us is from malloc, and is ours.
extern "C" bool host_is_unseen(char32_t code);
extern "C" char* host_fold(const char* text, bool is_word);

namespace tilebase {
namespace {

using Json = nlohmann::json;
using Reply = LineWriter<Medium::json>;

std::string taken(char* text) {
  const std::unique_ptr<char, decltype(&std::free)> owner(text, std::free);
  return text;
}

/// Writes "max-nodes" as "maxNodes".
std::string key_of(const Option* option) {
  std::string key(option->name);
  for (auto dash = key.find('-'); dash != std::string::npos; dash = key.find('-')) {
    key.replace(dash, 2, 1, static_cast<char>(key[dash + 1] - ('a' - 'A')));
  }
  return key;
}

std::string spell_key(const Option& option, std::string_view value) {
  return option.name == near_optimal_option.name
             ? "nearOptimal()"
             : key_of(&option) + (value.empty() ? "" : ": " + json_string(value));
}

/// Takes an object whose values are text, in which a flag is "true" or "false".
Arguments arguments_from(const Json& values, const Options& known) {
  Arguments given{{spell_key, ", ", true}};
  const std::vector<std::string> keys = each_of(known, key_of);
  for (const auto& [key, value] : values.items()) {
    const std::size_t place = std::ranges::find(keys, key) - keys.begin();
    if (place == keys.size()) {
      throw InputError(fmt::format("{} is not an option of this call, which takes {}", echo(key),
                                   fmt::join(keys, ", ")));
    }
    const Option& option = *known[place];
    if (!option.value.empty() || value == "true") {
      given.add(option, value);
    } else if (value != "false") {
      given.refuse(option, "true or false", echo(value.get<std::string>()));
    }
  }
  return given;
}

/// The oracle of the last request, which is also the one that `look_up` asks.
std::optional<Oracle> current;

const Oracle& oracle_for(const Board& goal, const Metric& metric) {
  // A page must not take the memory that the full tables of 3x4 or 4x4 would.
  static const Tablebase tablebase(nullptr, {.max_bytes = 60'000'000});
  if (!current || current->goal() != goal || current->metric() != metric) {
    current = tablebase.oracle(goal, metric);
  }
  return *current;
}

/// The explorer takes a board of the size that it shows, and also one that has its own.
std::optional<InputBoard> board_in(const Json& request, Shape shape) {
  const std::string text = request.value("board", "");
  try {
    return request.contains("board") ? std::optional(parse_start(text, {shape})) : std::nullopt;
  } catch (const InputError&) {
    return request.at("call") == "describe" ? parse_start(text, {}) : throw;
  }
}

/// Gives the explorer a start, and what it needs to count the cost of moves and draw a histogram.
void describe(const Oracle& oracle, const std::optional<InputBoard>& input, Reply& reply) {
  const Shape shape = oracle.goal().shape();
  const auto costs_of = [&](int tile) {
    return each_of(all_moves, [&](Move move) { return oracle.metric().cost(Tile(tile), move); });
  };
  reply("start", input ? std::optional(input->board.tiles()) : std::nullopt);
  reply("name", goal_name(oracle.goal()));
  reply("metric", to_string(oracle.metric()));
  reply("costs", each_of(std::views::iota(1, shape.cell_count()), costs_of));
  capabilities(shape).is_listable ? reply("counts", oracle.histogram()) : void();
}

void sample(const Oracle& oracle, const Json& options, Reply& reply) {
  Arguments given = arguments_from(options, SampleRequest::options());
  std::vector<std::string> warnings;
  given.warn = [&](std::string_view warning) { warnings.emplace_back(warning); };
  SampleRequest request(given, oracle.goal().shape(), oracle.metric());
  reply("boards", each_of(run_for_list(request, oracle), &Board::tiles));
  reply("warnings", warnings);
}

/// Answers a call about one board. "judge" is `grade`, with two more keys for the explorer.
void ask(const Oracle& oracle, const Board& board, const Json& request, Style& style,
         Reply& reply) {
  using Wanted = SolveRequest::Wanted;
  const std::string call = request.at("call");
  const bool grades = is_any(call, "grade|judge");
  Options known = grades ? GradeRequest::options() : SolveRequest::limits();
  call == "distance" ? void() : known.push_back(&notation_option);
  Arguments given = arguments_from(request.at("options"), known);
  style.notation = notation_of(given);
  if (grades) {
    const std::string said = request.at("answer");
    const auto report = run(GradeRequest{given}, oracle, board,
                            find_claim(oracle, board, said, answer_format(given)));
    report.fields(reply);
    if (call == "judge") {
      reply("summary", verdict_line(board, report.claim, report.grade, style.notation));
      reply("moves", to_string(report.claim.moves));
    }
  } else {
    call == "nearOptimal" ? given.add(near_optimal_option, "") : void();
    const Wanted unless_hint = call == "distance" ? Wanted::distance : Wanted::path;
    const SolveRequest solving(given, call == "hint" ? Wanted::hint : unless_hint);
    const SolveReport report = run(solving, oracle, board, 1);
    report.fields(reply);
    if (const auto shortfall = report.shortfall(); shortfall && call != "hint") {
      reply("error", "LimitReached");
      reply("message", *shortfall);
    }
  }
  add_metric(reply, oracle.metric());
}

void answer(const Json& request, Style& style, Reply& reply) {
  const std::string call = request.at("call");
  const Options known{&size_option, &goal_option, &metric_option};
  const Arguments puzzle = arguments_from(request.at("puzzle"), known);
  const ReadOptions reading = read_options(puzzle);
  const auto choice = GoalChoice::parse(puzzle.text(goal_option).value_or("blank-last"), reading);
  Board goal = choice.alone(reading.size);
  const auto input = board_in(request, goal.shape());
  if (input && call == "describe") {
    goal = input->goal ? *input->goal : choice.for_shape(input->board.shape());
  }
  const Oracle& oracle = oracle_for(goal, metric_of(puzzle));
  if (is_any(call, "oracle|describe")) {
    reply("goal", goal.tiles());
    reply("rows", goal.shape().rows());
    reply("columns", goal.shape().columns());
    call == "describe" ? describe(oracle, input, reply) : void();
  } else if (call == "sample") {
    sample(oracle, request.at("options"), reply);
  } else if (input.value().goal.value_or(goal) == goal) {
    ask(oracle, input->board, request, style, reply);
  } else {
    throw InputError("the board comes with a goal that is not the oracle's");
  }
}

std::array<int, max_listed_cells> cells_to_look_up;

}  // namespace

bool is_control_or_format(char32_t code) { return host_is_unseen(code); }
std::string folded(const std::string& text, bool is_word) {
  return taken(host_fold(text.c_str(), is_word));
}

/// Returns the reply, which is good until the next call. It has the key "error" if the call failed.
extern "C" const char* call(char* request) {
  static std::string text;
  text.clear();
  Style style;
  try {
    Reply reply(style);
    answer(Json::parse(taken(request)), style, reply);
    reply.end_line(text);
  } catch (const std::exception& error) {
    const char* other = dynamic_cast<const Stopped*>(&error) != nullptr ? "LimitReached" : "Error";
    const char* name = dynamic_cast<const InputError*>(&error) != nullptr ? "InputError" : other;
    text = fmt::format(R"({{"error":"{}","message":{}}})", name, json_string(error.what()));
  }
  return text.c_str();
}

extern "C" int* cells() { return cells_to_look_up.data(); }

/// Returns the distance of the board in `cells`, or -1 if it is unsolvable. The current oracle must
/// be of up to 10 cells. If the cells are no board it returns -2, and `call` can tell why.
extern "C" int look_up() try {
  const Shape shape = current.value().goal().shape();
  const auto tiles = std::span(cells_to_look_up).first(shape.cell_count());
  return current->distance(Board::from_tiles(shape, tiles)).value_or(-1);
} catch (const InputError&) {
  return -2;
}

}  // namespace tilebase
