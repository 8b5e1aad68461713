#pragma once
#include "git/tdad-index-file.h"

/* Blocks. A TdadStamp for each entry of @index, by position; those outside the place's scope are
 * empty. Unless it @is_thorough, it reuses the last stamps of the folders in which the place's
 * TdadFolderWatch has seen no change. Private to git/. */
GBytes *tdad_file_stamps_take (TdadGitPlace *place, TdadIndexFile *index, gboolean is_thorough);
