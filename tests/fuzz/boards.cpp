#include "fuzz/fuzzing.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::fuzz {
namespace {

class Transcript : public ReadSink {
 public:
  void board(const InputBoard& input) override {
    require(Board::from_tiles(input.board.shape(), input.board.tiles()) == input.board);
    require(Board::parse(to_string(input.board)) == input.board);
    require(input.goal.value_or(input.board).shape() == input.board.shape());
    text += std::to_string(input.line) + to_string(input.board);
  }

  void error(std::size_t line, const InputError& cause, const KeptFields& /*kept*/) override {
    const std::string message = cause.what();
    require(!message.empty() && message.size() < 1000 && printable(message) == message);
    require(cause.code() != ErrorCode::other);
    text += std::to_string(line) + message;
  }

  std::string text;
};

std::string read_in_pieces(std::string_view text, std::size_t piece, const ReadOptions& options) {
  Transcript transcript;
  const auto next = [&] {
    const std::string_view bytes = text.substr(0, piece);
    text.remove_prefix(bytes.size());
    return bytes;
  };
  read_boards(next, options, transcript);
  return transcript.text;
}

void run(Input input) {
  const ReadOptions options{
      .size = input.choose(3) == 2 ? std::optional(input.shape()) : std::nullopt,
      .blank = std::array{"", "", "9", "#"}.at(input.choose(4)),
      .column_major = input.choose(2) == 1,
      .is_program_output = input.choose(2) == 1,
      .pairs = input.choose(3) == 2,
      .fields = input.choose(8) == 7 ? std::optional(FieldRange{2, 10}) : std::nullopt,
      .keep = {"id", "1"},
      .at_once = input.choose(2) == 1};
  const std::string whole = read_in_pieces(input.text, input.text.size(), options);
  require(!whole.empty() && whole == read_in_pieces(input.text, 7, options));
}

}  // namespace
}  // namespace tilebase::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tilebase::fuzz::run({data, size});
  return 0;
}
