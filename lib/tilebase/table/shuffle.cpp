#include "tilebase/table/shuffle.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "tilebase/os/vectorised.hpp"

namespace tilebase {
namespace {

void transpose(std::span<const Word> rows, std::size_t width, SegmentWords& columns) {
  const std::size_t height = rows.size() / width;
  if (width == 1 || height == 1) {
    std::ranges::copy(rows, columns.begin());
    return;
  }
  for (std::size_t column = 0; column < width; ++column) {
    for (std::size_t row = 0; row < height; ++row) {
      columns[(column * height) + row] = rows[(row * width) + column];
    }
  }
}

TILEBASE_VECTORISED void move_pieces(std::span<const Shuffle::Piece> pieces, std::size_t blocks,
                                     const Word* __restrict source, Word* __restrict out) {
  for (const Shuffle::Piece piece : pieces) {
    const Word* from = source + (piece.source * blocks);
    Word* to = out + (piece.target * blocks);
    for (std::size_t i = 0; i < blocks; ++i) {
      to[i] |= std::rotl(from[i] & piece.mask, piece.shift);
    }
  }
}

/// The pieces of one target word come together, so the word can stay in a register.
void move_in_one_block(std::span<const Shuffle::Piece> pieces, const Word* source, Word* out) {
  for (auto piece = pieces.begin(); piece != pieces.end();) {
    const std::size_t target = piece->target;
    Word word = out[target];
    for (; piece != pieces.end() && piece->target == target; ++piece) {
      word |= std::rotl(source[piece->source] & piece->mask, piece->shift);
    }
    out[target] = word;
  }
}

}  // namespace

Shuffle::Shuffle(Orders orders, int from, int to, bool odd)
    : orders_(orders), from_(from), to_(to) {
  const int window_and_after = orders.tiles - std::min(from, to);
  const int after_window = orders.tiles - 1 - std::max(from, to);
  const int segment_tiles = orders.segment_tiles();
  if (from == to) {
    plan_runs(segment_tiles, segment_tiles);
  } else if (after_window >= tiles_per_word) {
    plan_runs(std::min(after_window, segment_tiles), std::max(window_and_after, segment_tiles));
  } else {
    const int block_tiles = std::max(window_and_after, std::min(orders.tiles, tiles_per_word));
    block_words_ = orders.words(block_tiles);
    pieces_[0] = plan_pieces(after_window, block_tiles, odd);
    if (orders.halved && after_window < 2) {
      pieces_[1] = plan_pieces(after_window, block_tiles, !odd);
      for (std::size_t rank = 0; rank < factorial[segment_tiles]; rank += factorial[block_tiles]) {
        const bool is_odd = lehmer::is_odd(lehmer::digits_of(rank, segment_tiles));
        odd_blocks_.insert(odd_blocks_.end(), block_words_, is_odd ? ~Word{0} : 0);
      }
    }
  }
}

/// Returns what the slide makes of a rank of the last `tail` tiles, whose order has parity `odd`.
std::size_t Shuffle::rank_after(std::size_t rank, int tail, bool odd) const {
  auto digits = lehmer::digits_of(orders_.halved ? 2 * rank : rank, tail);
  if (orders_.halved && lehmer::is_odd(digits) != odd) {
    digits[tail - 2] = 1;
  }
  const int skipped = orders_.tiles - tail;
  lehmer::rotate(digits, from_ - skipped, to_ - skipped);
  return lehmer::rank_of(digits, tail) / (orders_.halved ? 2 : 1);
}

void Shuffle::plan_runs(int run_tiles, int period_tiles) {
  run_words_ = orders_.words(run_tiles);
  period_segments_ = orders_.words(period_tiles) / orders_.segment_words();
  const auto segment_words = static_cast<std::uint32_t>(orders_.segment_words());
  for (std::size_t rank = 0; rank < orders_.ranks(period_tiles); rank += orders_.ranks(run_tiles)) {
    const auto word =
        static_cast<std::uint32_t>(rank_after(rank, period_tiles, false) / ranks_per_word);
    runs_.push_back({.segment = word / segment_words, .word = word});
  }
}

std::vector<Shuffle::Piece> Shuffle::plan_pieces(int run_tiles, int block_tiles, bool odd) const {
  std::vector<Piece> pieces;
  const auto add = [&](std::size_t source, std::size_t target) {
    const auto bit = static_cast<int>(source % ranks_per_word);
    const Piece piece{.mask = Word{1} << bit,
                      .source = static_cast<std::uint16_t>(source / ranks_per_word),
                      .target = static_cast<std::uint16_t>(target / ranks_per_word),
                      .shift = static_cast<int>(target % ranks_per_word) - bit};
    for (auto it = pieces.rbegin(); it != pieces.rend() && it->target == piece.target; ++it) {
      if (it->source == piece.source && it->shift == piece.shift) {
        it->mask |= piece.mask;
        return;
      }
    }
    pieces.push_back(piece);
  };
  const std::size_t run = orders_.ranks(run_tiles);
  for (std::size_t rank = 0; rank < orders_.ranks(block_tiles); rank += run) {
    const std::size_t source = rank_after(rank, block_tiles, odd);
    for (std::size_t i = 0; i < run; ++i) {
      add(source + i, rank + i);
    }
  }
  return pieces;
}

bool Shuffle::pull(const SegmentedBits& source, std::size_t segment, std::span<Word> out) const {
  if (!runs_.empty()) {
    return pull_runs(source, segment, out);
  }
  if (source.live[segment] == 0) {
    return false;
  }
  const auto words = source.words.subspan(segment * out.size(), out.size());
  if (odd_blocks_.empty()) {
    pull_pieces(pieces_[0], words, out);
  } else {
    pull_by_parity(words, segment, out);
  }
  return true;
}

void Shuffle::pull_whole(const Word* source, std::span<Word> out) const {
  constexpr std::array<std::uint8_t, 1> live{1};
  if (from_ == to_) {
    or_into(out, {source, out.size()});
  } else {
    std::ignore = pull({.words = {source, out.size()}, .live = live}, 0, out);
  }
}

bool Shuffle::pull_runs(const SegmentedBits& source, std::size_t segment,
                        std::span<Word> out) const {
  const std::size_t place = segment % period_segments_;
  const auto live = source.live.subspan(segment - place, period_segments_);
  const auto words = source.words.subspan((segment - place) * out.size());
  const std::size_t length = run_words_;
  const std::size_t count = out.size() / length;
  bool found = false;
  std::size_t target = 0;
  for (const Run run : std::span(runs_).subspan(place * count, count)) {
    if (live[run.segment] != 0) {
      found = true;
      for (std::size_t i = 0; i < length; ++i) {
        out[target + i] |= words[run.word + i];
      }
    }
    target += length;
  }
  return found;
}

// Transposing puts the same word of every block side by side, so a piece becomes one vector loop.
// A segment of a few blocks is not worth that.
void Shuffle::pull_pieces(std::span<const Piece> pieces, std::span<const Word> source,
                          std::span<Word> out) const {
  constexpr std::size_t few_blocks = 7;
  if (out.size() <= few_blocks * block_words_) {
    for (std::size_t first = 0; first < out.size(); first += block_words_) {
      move_in_one_block(pieces, &source[first], &out[first]);
    }
    return;
  }
  const std::size_t blocks = out.size() / block_words_;
  alignas(64) SegmentWords columns;
  alignas(64) SegmentWords moved;
  transpose(source, block_words_, columns);
  std::fill_n(moved.begin(), out.size(), 0);
  move_pieces(pieces, blocks, columns.data(), moved.data());
  transpose(std::span(moved).first(out.size()), blocks, columns);
  or_into(out, columns);
}

void Shuffle::pull_by_parity(std::span<const Word> source, std::size_t segment,
                             std::span<Word> out) const {
  const bool odd_segment = lehmer::is_odd(
      lehmer::digits_of(segment * factorial[orders_.segment_tiles()], orders_.tiles));
  SegmentWords selected;
  for (const bool odd : {false, true}) {
    const Word flip = odd == odd_segment ? ~Word{0} : 0;
    for (std::size_t i = 0; i < source.size(); ++i) {
      selected[i] = source[i] & (odd_blocks_[i] ^ flip);
    }
    pull_pieces(pieces_[odd ? 1 : 0], std::span(selected).first(source.size()), out);
  }
}

TILEBASE_VECTORISED void or_into(std::span<Word> out, std::span<const Word> source) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] |= source[i];
  }
}

}  // namespace tilebase
