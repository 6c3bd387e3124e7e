#pragma once

namespace tilebase::sqlite {

/// Returns the name of our VFS, which is SQLite's word for its way to the file system. It follows
/// the locking rules of the usual one, "unix", but on KeptFiles. So a connection of ours stands
/// towards the other connections of this process as if it were in another process.
const char* kept_files_vfs();

}  // namespace tilebase::sqlite
