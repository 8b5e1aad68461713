#pragma once
#include "base/tdad-folders.h"

/* The store's files, from the root of the user's checkout. */

#define TDAD_STORE_FILE TDAD_STATE_FOLDER "/tdad.db"
#define TDAD_HISTORY_FILE TDAD_STATE_FOLDER "/history.db"
