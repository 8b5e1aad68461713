#include "workspace/worktree/tdad-worktree-needs.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "project/tdad-project.h"

#define NEEDS_FILE TDAD_STATE_FOLDER "/worktree-needs.json"

TdadWorktreeNeeds *
tdad_worktree_needs_load (const char *home)
{
  g_autoptr (JsonObject) json = tdad_json_read (home, NEEDS_FILE, NULL);
  TdadWorktreeNeeds *self = g_new0 (TdadWorktreeNeeds, 1);

  self->files = tdad_json_dup_strings (json, "files");
  self->build = g_strdup (tdad_json_get_string (json, "build"));
  self->skipped = tdad_json_dup_strings (json, "skipped");
  return self;
}

gboolean
tdad_worktree_needs_save (const TdadWorktreeNeeds *self, const char *home, GError **error)
{
  g_autoptr (JsonObject) json = json_object_new ();

  tdad_json_set_strings (json, "files", (const char *const *)self->files);
  json_object_set_string_member (json, "build", self->build);
  tdad_json_set_strings (json, "skipped", (const char *const *)self->skipped);

  g_autofree char *text = tdad_json_format (json);
  return tdad_file_write_text (home, NEEDS_FILE, text, error);
}

void
tdad_worktree_needs_free (TdadWorktreeNeeds *self)
{
  g_strfreev (self->files);
  g_free (self->build);
  g_strfreev (self->skipped);
  g_free (self);
}
