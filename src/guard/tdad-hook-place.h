#pragma once
#include "guard/tdad-hook-call.h"
#include "project/tdad-project.h"

#define TDAD_GUARD_FOLDER TDAD_STATE_FOLDER "/guard"

/* Where on the disk a hook's call takes place. All calls block. */

/* The nearest folder from @start upwards that is a TDAD project or a git checkout other than the
 * home folder, else @start. */
char *tdad_guard_find_root (const char *start);

/* The root of the folder in which the agent was started. If the agent does not name that folder,
 * the root of the folder that it is in. */
char *tdad_hook_call_find_home (const TdadHookCall *call);

/* The root of the folder that the agent is in, unless that is outside @home: an agent does not
 * leave its project by changing folders. */
char *tdad_hook_call_find_root (const TdadHookCall *call, const char *home);

/* The absolute paths that the call could really write, through whatever links and `..`. */
GPtrArray *tdad_hook_call_list_targets (const TdadHookCall *call);

/* @target as a path relative to @root, or NULL if it is outside @root. */
char *tdad_hook_target_dup_from (const char *root, const char *target);

/* The call's targets that are inside @root, relative to @root. */
GPtrArray *tdad_hook_call_list_files (const TdadHookCall *call, const char *root);

/* Makes TDAD_GUARD_FOLDER, so that git sees nothing of it. */
gboolean tdad_guard_make_folder (const char *root, GError **error);
