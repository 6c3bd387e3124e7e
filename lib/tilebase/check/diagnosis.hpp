#pragma once

#include <span>

#include "tilebase/check/solver_check.hpp"

namespace tilebase {

/// Returns the causes of a run's failures, the likeliest first. The passes among the trials count
/// as evidence too. Throws Stopped.
std::vector<Diagnosis> diagnose_run(const Oracle& oracle, std::span<const Trial> trials,
                                    const AnswerFormat& format);

}  // namespace tilebase
