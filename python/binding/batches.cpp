// Answers many boards at once, on all cores. The results are bytes, which the package hands to
// numpy without a copy. So the module is built without numpy, and works with any version.

#include <cstring>

#include "keywords.hpp"
#include "module.hpp"
#include "tilebase/operations/sample.hpp"
#include "tilebase/support/parallel.hpp"

namespace tilebase::python {
namespace {

/// An ArrayOfBoards reads the rows of a two-dimensional array of integers where they lie.
class ArrayOfBoards {
 public:
  ArrayOfBoards(const py::buffer& array, Shape shape)
      : view_(array.request()), shape_(shape), load_(loader_for(view_)) {
    if (view_.ndim != 2 || view_.shape[1] != shape.cell_count()) {
      throw option_error("the array must have a row of cells for each board");
    }
  }

  [[nodiscard]] std::size_t size() const { return view_.shape[0]; }

  Board operator[](std::size_t index) const {
    TileBuffer tiles;
    tiles.resize(shape_.cell_count());
    const auto row = static_cast<py::ssize_t>(index) * view_.strides[0];
    load_(static_cast<const char*>(view_.ptr) + row, view_.strides[1], tiles);
    try {
      std::ranges::replace(tiles, -1, 0);  // The reader takes -1 for the blank too.
      return Board::from_tiles(shape_, tiles);
    } catch (const InputError& error) {
      throw at_index(index, error);
    }
  }

 private:
  using Loader = void (*)(const char* row, py::ssize_t stride, std::span<int> tiles);

  /// A cell that is too large for an int must stay out of range, and not wrap round to a tile.
  template <typename Integer>
  static void load(const char* row, py::ssize_t stride, std::span<int> tiles) {
    for (int& tile : tiles) {
      Integer cell{};
      std::memcpy(&cell, row, sizeof cell);
      tile = std::in_range<int>(cell) ? static_cast<int>(cell) : std::numeric_limits<int>::max();
      row += stride;
    }
  }

  template <typename... Signed>
  static constexpr std::array loaders_for{&load<Signed>..., &load<std::make_unsigned_t<Signed>>...};

  /// The formats are the letters of Python's struct module.
  static Loader loader_for(const py::buffer_info& view) {
    constexpr std::string_view formats = "bhilqBHILQ";
    constexpr auto loaders = loaders_for<signed char, short, int, long, long long>;
    const std::size_t place = view.format.size() == 1 ? formats.find(view.format) : formats.size();
    return place < formats.size() ? loaders.at(place)
                                  : throw option_error("the array must hold native integers");
  }

  py::buffer_info view_;
  Shape shape_;
  Loader load_;
};

/// Returns `ask(oracle, board)` for each board, as the memory of an array.
template <typename Result>
py::bytearray answer_each(const Oracle& oracle, const auto& boards, const auto& ask) {
  // Each of a few searches needs a job of its own, and a million estimates do not.
  const std::size_t a_job =
      capabilities(oracle.goal().shape()).is_searched ? 1 + (boards.size() / 8192) : 8192;
  const std::size_t jobs = (boards.size() + a_job - 1) / a_job;
  const auto [bytes, results] = new_array<Result>(boards.size());
  const auto answer_all = [&, all = results](const Oracle& stoppable) {
    parallel_for(jobs, jobs > 1 ? available_cores() : 1, [&](std::size_t job, int /*worker*/) {
      stoppable.stop().throw_if_due();
      for (std::size_t i = job * a_job; i < std::min((job + 1) * a_job, boards.size()); ++i) {
        all[i] = ask(stoppable, boards[i]);
      }
    });
  };
  jobs > 1 ? on_a_thread(oracle, answer_all) : promptly(oracle, answer_all);
  return bytes;
}

/// The boards are a memoryview of an array, or else any iterable.
template <typename Result>
py::bytearray answer_batch(const Oracle& oracle, const py::object& boards, const auto& ask) {
  return py::isinstance<py::memoryview>(boards)
             ? answer_each<Result>(oracle, ArrayOfBoards(boards, oracle.goal().shape()), ask)
             : answer_each<Result>(oracle, boards_for(oracle, boards), ask);
}

/// Works like `answer_batch`, for results that have no way to say that a limit was reached.
template <typename Result>
py::bytearray prove_batch(const Oracle& oracle, const py::object& boards, const auto& ask) {
  const auto timeout = Effort::usual_for(oracle.goal().shape(), oracle.metric()).timeout;
  return answer_batch<Result>(oracle, boards, [&](const Oracle& each, const Board& board) {
    try {
      return timeout ? ask(each.with_stop(each.stop().within(*timeout)), board) : ask(each, board);
    } catch (const Stopped& limit) {
      each.stop().throw_if_due();
      const std::string advice = " was not proved in time; label() would answer the others";
      throw Stopped(limit.code(), short_form(board) + advice);
    }
  });
}

/// _batches.py has the same layout.
struct LabelRow {
  std::int64_t distance;
  std::int64_t lower_bound;
  MoveFlags optimal_moves;
  bool is_proved;
};

py::bytearray label(const Oracle& oracle, const py::object& boards, const py::dict& locals) {
  const Effort effort = effort_of(Keywords(locals, SolveRequest::limits()))
                            .or_usual_for(oracle.goal().shape(), oracle.metric());
  return answer_batch<LabelRow>(oracle, boards, [&](const Oracle& each, const Board& board) {
    const Label found = each.label(board, effort);
    throw_if_stopped(each, found.outcome);
    return LabelRow{found.distance.value_or(-1),
                    found.outcome == Outcome::unsolvable ? -1 : found.lower_bound,
                    found.optimal_moves, found.outcome != Outcome::limit};
  });
}

py::bytearray estimates(const Oracle& oracle, const py::object& boards, py::handle name) {
  const NamedHeuristic named = heuristic_in(Keywords(heuristic_option, name));
  const auto heuristic = promptly(oracle, [&](const Oracle& each) { return named.function(each); });
  const auto ask = [&](const Oracle&, const Board& each) { return std::llround(heuristic(each)); };
  return answer_batch<std::int64_t>(oracle, boards, ask);
}

/// Returns the cells and the labels of each split. `show` is given lines that tell the progress.
py::list dataset(const Oracle& oracle, const std::vector<double>& shares, const py::object& show,
                 const py::dict& locals) {
  const Keywords keywords(locals, SampleRequest::options());
  const SampleRequest request(keywords, oracle.goal().shape(), oracle.metric());
  const auto splits = interruptibly([&](Caller& caller) {
    const auto& [count, seed, effort] = request.draw;
    const auto tell = [&, next = Stop::after(Seconds(1))](double done) mutable {
      if (next.is_due()) {
        caller.run([&] { Callable{show}(fmt::format("labelling boards: {:.0f}%", 100 * done)); });
        next = Stop::after(Seconds(0.1));
      }
    };
    return draw_dataset(oracle.with_stop(caller.stop()),
                        {count, seed, shares, request.walk, effort, tell});
  });
  py::list all;
  for (const std::vector<LabelledBoard>& split : splits) {
    const auto [bytes, rows] = new_array<LabelRow>(split.size());
    std::ranges::transform(split, rows.begin(), [](const LabelledBoard& each) {
      return LabelRow{each.distance, each.distance, each.optimal_moves, true};
    });
    all.append(py::make_tuple(array_of(each_of(split, &LabelledBoard::board)), bytes));
  }
  return all;
}

}  // namespace

void bind_batches(py::module_& module) {
  module.def("distances", [](const Oracle& oracle, const py::object& boards) {
    return prove_batch<std::int64_t>(oracle, boards, [](const Oracle& each, const Board& board) {
      return each.distance(board).value_or(-1);
    });
  });
  module.def("optimal_moves", [](const Oracle& oracle, const py::object& boards) {
    return prove_batch<MoveFlags>(oracle, boards, std::mem_fn(&Oracle::optimal_moves));
  });
  module.def("label", label);
  module.def("estimates", estimates);
  module.def("dataset", dataset);
}

}  // namespace tilebase::python
