#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "tilebase/store/plan.hpp"
#include "tilebase/store/spool.hpp"
#include "tilebase/store/writer.hpp"

namespace tilebase {

/// Carries out one plan. Throws sqlite::Failure, after which the database is as it was.
class Build {
 public:
  /// The path and the update must outlive it.
  Build(const std::filesystem::path& path, const Update& update, Plan plan);

  /// Returns nothing if there was no database, and another build made it first.
  std::optional<UpdateResult> run();

 private:
  template <typename Action>
  auto patiently(const Action& action) {
    return waiting_for_locks(update_.stop, update_.on_wait, action);
  }

  void compute(const Board& goal, const ByteSink& sink) const;
  void compute_into_spool(const Board& goal);
  UpdateResult store_and_commit(Writer& writer, const std::function<void()>& flush);
  UpdateResult fill(const std::filesystem::path& file);
  UpdateResult write_in_place();
  UpdateResult replace();

  const std::filesystem::path& path_;
  const Update& update_;
  Plan plan_;
  Draft draft_;
  std::optional<Spool> spool_;
};

}  // namespace tilebase
