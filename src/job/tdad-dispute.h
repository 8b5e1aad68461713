#pragma once
#include "project/tdad-project.h"
#include "proof/tdad-seal.h"

/* What an agent's dispute is about, as far as its words tell. A wrong guess is safe: it only
 * decides what a test writer may change, and red is proved again afterwards. */

/* Blocks. The keys of the other features whose key, test file or sealed test it names. */
GStrv tdad_dispute_list_named (const char *dispute, const TdadProject *project,
                               const TdadNode *own);

/* Whether it faults only how the tests do something, and not what they expect. */
gboolean tdad_dispute_is_about_action (const char *dispute);

/* Blocks. The project's own tests and the settings of its checks that it is about: those that it
 * names, or else those that @evidence names, which may be NULL. Files in @own_seal are left out. */
GStrv tdad_dispute_list_files (const char *dispute, const char *evidence,
                               const TdadProject *project, const TdadSeal *own_seal);
