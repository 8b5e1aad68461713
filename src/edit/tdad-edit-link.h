#pragma once
#include "project/tdad-transaction.h"

/* Linking features within a transaction. Each call commits. */

gboolean tdad_edit_link_in (TdadTransaction *edit, const char *prerequisite, const char *dependant,
                            GError **error);
gboolean tdad_edit_unlink_in (TdadTransaction *edit, const char *prerequisite,
                              const char *dependant, GError **error);
