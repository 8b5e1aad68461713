#include "stack/tdad-runner-setup.h"

#include "base/tdad-file.h"

gboolean
tdad_runner_setup_write (TdadRunnerSetup *self, const char *path, const char *text,
                         const char *purpose, GError **error)
{
  if (tdad_file_exists (self->root, path))
    return TRUE;
  g_ptr_array_add (self->done, g_strdup_printf ("%s: %s", path, purpose));
  return self->is_dry_run || tdad_file_write_text (self->root, path, text, error);
}

void
tdad_runner_setup_advise (TdadRunnerSetup *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->advice, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}
