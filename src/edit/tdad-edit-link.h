#pragma once
#include "project/tdad-transaction.h"

/* Adds or removes a prerequisite within a transaction. Each call commits. Linking fails if it
 * would make a cycle, and the error shows that cycle. Unlinking fails if there is no such link. */

gboolean tdad_edit_link_in (TdadTransaction *edit, const char *prerequisite, const char *dependant,
                            GError **error);
gboolean tdad_edit_unlink_in (TdadTransaction *edit, const char *prerequisite,
                              const char *dependant, GError **error);
