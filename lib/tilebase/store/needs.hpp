#pragma once

#include <filesystem>

#include "tilebase/store/plan.hpp"

namespace tilebase {

/// Only the tables' own bytes are counted, so the disk may still fill, which is caught as the file
/// is written.
BuildNeeds needs_of(const Plan& plan);

/// Throws sqlite::Failure if there is too little memory, or too little room in the folder, so that
/// a build fails before its work.
void require_room(const BuildNeeds& needs, const std::filesystem::path& folder);

}  // namespace tilebase
