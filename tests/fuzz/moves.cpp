#include "tilebase/notation/moves.hpp"

#include "fuzz/fuzzing.hpp"
#include "tilebase/error.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::fuzz {
namespace {

void run(Input input) {
  const Board start = spiral(input.shape());
  const auto notation = static_cast<Notation>(input.choose(3));
  ParsedMoves parsed{};
  try {
    parsed = parse_moves(input.text, start, notation);
  } catch (const InputError& error) {
    require(printable(error.what()) == error.what());
    return;
  }
  require(parsed.moves.size() <= parsed.written && parsed.written <= max_moves);
  parsed.moves.resize(std::min<std::size_t>(parsed.moves.size(), 1000));
  require(parse_moves(format_moves(start, parsed.moves, notation), start, notation).moves ==
          parsed.moves);
}

}  // namespace
}  // namespace tilebase::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tilebase::fuzz::run({data, size});
  return 0;
}
