#include "agent/tdad-task-extras.h"

#include "base/tdad-file.h"

char *
tdad_task_dup_path (const TdadTask *self, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (self->task_file);

  return g_build_filename (folder, name, NULL);
}

char *
tdad_task_add_file (const TdadTask *self, const char *name, const char *text)
{
  g_autofree char *path = tdad_task_dup_path (self, name);

  return tdad_file_write_text (self->root, path, text, NULL)
             ? g_build_filename (self->root, path, NULL)
             : NULL;
}

void
tdad_task_add_option (TdadTask *self, const char *option, const char *value)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_auto (GStrv) old = self->arguments;

  if (old != NULL)
    g_strv_builder_addv (all, (const char **)old);
  g_strv_builder_add_many (all, option, value, NULL);
  self->arguments = g_strv_builder_end (all);
}
