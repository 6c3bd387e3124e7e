#pragma once

// An extension must call the SQLite of the program that loaded it, and bring no second one. After
// this header, every sqlite3_ function is a call through the table that the host hands over.

#include <sqlite3ext.h>

SQLITE_EXTENSION_INIT3
